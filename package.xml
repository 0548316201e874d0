<?xml version="1.0" encoding="UTF-8"?>
<package version="2.0" xmlns="http://pear.php.net/dtd/package-2.0">
  <name>mcproxy</name>
  <channel>pecl.php.net</channel>
  <summary>A memcached client that stops cache stampedes</summary>
  <description>
    Native MC, Memcache_Proxy, Memcache and memcachedb classes on libmemcached.
    When a value expires, one process rebuilds it while the others keep the old one.
  </description>
  <lead>
    <name>mcproxy maintainers</name>
    <user>mcproxy</user>
    <email/>
    <active>yes</active>
  </lead>
  <date>2026-12-25</date>
  <version>
    <release>1.0.0</release>
    <api>1.0.0</api>
  </version>
  <stability>
    <release>stable</release>
    <api>stable</api>
  </stability>
  <license filesource="LICENSE">BSD-3-Clause</license>
  <notes>First release.</notes>
  <contents>
    <!-- Written by scripts/package-files. -->
    <dir name="/">
      <file name="LICENSE" role="doc"/>
      <file name="README.md" role="doc"/>
      <file name="config.m4" role="src"/>
      <file name="config.w32" role="src"/>
      <file name="docs/api.md" role="doc"/>
      <file name="docs/development.md" role="doc"/>
      <file name="docs/failures.md" role="doc"/>
      <file name="docs/format.md" role="doc"/>
      <file name="docs/leases.md" role="doc"/>
      <file name="docs/memcachedb.md" role="doc"/>
      <file name="docs/migration.md" role="doc"/>
      <file name="docs/performance.md" role="doc"/>
      <file name="docs/performance.svg" role="doc"/>
      <file name="docs/pools.md" role="doc"/>
      <file name="docs/settings.md" role="doc"/>
      <file name="envelope.c" role="src"/>
      <file name="envelope.h" role="src"/>
      <file name="examples/nginx/connect.php" role="doc"/>
      <file name="examples/nginx/crontab" role="doc"/>
      <file name="examples/nginx/site.conf" role="doc"/>
      <file name="examples/nginx/sweep.php" role="doc"/>
      <file name="examples/nginx/write-page.php" role="doc"/>
      <file name="examples/stampede.php" role="doc"/>
      <file name="mcproxy.c" role="src"/>
      <file name="php_mcproxy.h" role="src"/>
      <file name="src/base/globals.h" role="src"/>
      <file name="src/base/item.h" role="src"/>
      <file name="src/base/memory_limit.h" role="src"/>
      <file name="src/base/platform.c" role="src"/>
      <file name="src/base/platform.h" role="src"/>
      <file name="src/base/serializer.c" role="src"/>
      <file name="src/base/serializer.h" role="src"/>
      <file name="src/base/serializer_scope.c" role="src"/>
      <file name="src/base/serializer_scope.h" role="src"/>
      <file name="src/base/stamp.h" role="src"/>
      <file name="src/base/stats.c" role="src"/>
      <file name="src/base/stats.h" role="src"/>
      <file name="src/base/status.c" role="src"/>
      <file name="src/base/status.h" role="src"/>
      <file name="src/base/text.c" role="src"/>
      <file name="src/base/text.h" role="src"/>
      <file name="src/cache/counter.c" role="src"/>
      <file name="src/cache/counter.h" role="src"/>
      <file name="src/cache/entry.c" role="src"/>
      <file name="src/cache/entry.h" role="src"/>
      <file name="src/cache/lease.c" role="src"/>
      <file name="src/cache/lease.h" role="src"/>
      <file name="src/cache/lookup.c" role="src"/>
      <file name="src/cache/lookup.h" role="src"/>
      <file name="src/cache/remember.c" role="src"/>
      <file name="src/cache/remember.h" role="src"/>
      <file name="src/cache/rules.c" role="src"/>
      <file name="src/cache/rules.h" role="src"/>
      <file name="src/cache/write.c" role="src"/>
      <file name="src/cache/write.h" role="src"/>
      <file name="src/memcachedb/dated.c" role="src"/>
      <file name="src/memcachedb/dated.h" role="src"/>
      <file name="src/memcachedb/deadline.c" role="src"/>
      <file name="src/memcachedb/deadline.h" role="src"/>
      <file name="src/memcachedb/index.c" role="src"/>
      <file name="src/memcachedb/index.h" role="src"/>
      <file name="src/memcachedb/lock.c" role="src"/>
      <file name="src/memcachedb/lock.h" role="src"/>
      <file name="src/memcachedb/sweep.c" role="src"/>
      <file name="src/memcachedb/sweep.h" role="src"/>
      <file name="src/php/call.c" role="src"/>
      <file name="src/php/call.h" role="src"/>
      <file name="src/php/classes.h" role="src"/>
      <file name="src/php/client.c" role="src"/>
      <file name="src/php/client.h" role="src"/>
      <file name="src/php/default_pool.c" role="src"/>
      <file name="src/php/default_pool.h" role="src"/>
      <file name="src/php/flags_and_cas.c" role="src"/>
      <file name="src/php/flags_and_cas.h" role="src"/>
      <file name="src/php/many_keys.c" role="src"/>
      <file name="src/php/many_keys.h" role="src"/>
      <file name="src/php/mc/mc.c" role="src"/>
      <file name="src/php/mc/mc.stub.php" role="src"/>
      <file name="src/php/mc/mc_arginfo.h" role="src"/>
      <file name="src/php/memcache/admin.c" role="src"/>
      <file name="src/php/memcache/memcache.c" role="src"/>
      <file name="src/php/memcache/memcache.stub.php" role="src"/>
      <file name="src/php/memcache/memcache_arginfo.h" role="src"/>
      <file name="src/php/memcache/servers.c" role="src"/>
      <file name="src/php/memcache/values.c" role="src"/>
      <file name="src/php/memcache/values.h" role="src"/>
      <file name="src/php/memcache_proxy/get.c" role="src"/>
      <file name="src/php/memcache_proxy/memcache_proxy.c" role="src"/>
      <file name="src/php/memcache_proxy/memcache_proxy.stub.php" role="src"/>
      <file name="src/php/memcache_proxy/memcache_proxy_arginfo.h" role="src"/>
      <file name="src/php/memcache_proxy/remember.c" role="src"/>
      <file name="src/php/memcachedb/memcachedb.c" role="src"/>
      <file name="src/php/memcachedb/memcachedb.stub.php" role="src"/>
      <file name="src/php/memcachedb/memcachedb_arginfo.h" role="src"/>
      <file name="src/php/settings.c" role="src"/>
      <file name="src/php/settings.h" role="src"/>
      <file name="src/pool/key.c" role="src"/>
      <file name="src/pool/key.h" role="src"/>
      <file name="src/pool/pecl_settings.c" role="src"/>
      <file name="src/pool/pecl_settings.h" role="src"/>
      <file name="src/pool/placement.c" role="src"/>
      <file name="src/pool/placement.h" role="src"/>
      <file name="src/pool/pool.c" role="src"/>
      <file name="src/pool/pool.h" role="src"/>
      <file name="src/server/address.c" role="src"/>
      <file name="src/server/address.h" role="src"/>
      <file name="src/server/admin.c" role="src"/>
      <file name="src/server/admin.h" role="src"/>
      <file name="src/server/health.c" role="src"/>
      <file name="src/server/health.h" role="src"/>
      <file name="src/server/server.c" role="src"/>
      <file name="src/server/server.h" role="src"/>
      <file name="src/server/wire.c" role="src"/>
      <file name="src/server/wire.h" role="src"/>
      <file name="src/store/local.c" role="src"/>
      <file name="src/store/local.h" role="src"/>
      <file name="src/store/multiget.c" role="src"/>
      <file name="src/store/store.c" role="src"/>
      <file name="src/store/store.h" role="src"/>
      <file name="src/userland/edits.c" role="src"/>
      <file name="src/userland/edits.h" role="src"/>
      <file name="src/userland/replace.c" role="src"/>
      <file name="src/userland/replace.h" role="src"/>
      <file name="src/value/compress.c" role="src"/>
      <file name="src/value/compress.h" role="src"/>
      <file name="src/value/value.c" role="src"/>
      <file name="src/value/value.h" role="src"/>
      <file name="tests/counters/concurrent.phpt" role="test"/>
      <file name="tests/counters/contention.phpt" role="test"/>
      <file name="tests/counters/handover.phpt" role="test"/>
      <file name="tests/counters/interleavings.phpt" role="test"/>
      <file name="tests/counters/reset-race.phpt" role="test"/>
      <file name="tests/counters/reset.phpt" role="test"/>
      <file name="tests/counters/shadow.phpt" role="test"/>
      <file name="tests/counters/step-inside-set.phpt" role="test"/>
      <file name="tests/counters/unreachable-shadow.phpt" role="test"/>
      <file name="tests/counters/values.phpt" role="test"/>
      <file name="tests/faults/back_off_rule.c" role="test"/>
      <file name="tests/faults/back_off_rule.phpt" role="test"/>
      <file name="tests/faults/buffer_boundary.phpt" role="test"/>
      <file name="tests/faults/cas_off.phpt" role="test"/>
      <file name="tests/faults/cut.phpt" role="test"/>
      <file name="tests/faults/drip.phpt" role="test"/>
      <file name="tests/faults/faults.inc" role="test"/>
      <file name="tests/faults/flapping.phpt" role="test"/>
      <file name="tests/faults/fork.phpt" role="test"/>
      <file name="tests/faults/hung.phpt" role="test"/>
      <file name="tests/faults/hung_write.phpt" role="test"/>
      <file name="tests/faults/keys.phpt" role="test"/>
      <file name="tests/faults/late.phpt" role="test"/>
      <file name="tests/faults/locale.phpt" role="test"/>
      <file name="tests/faults/lost_reply.phpt" role="test"/>
      <file name="tests/faults/many_keys.phpt" role="test"/>
      <file name="tests/faults/numbers.phpt" role="test"/>
      <file name="tests/faults/out_of_memory.phpt" role="test"/>
      <file name="tests/faults/oversized.phpt" role="test"/>
      <file name="tests/faults/padded_peers.phpt" role="test"/>
      <file name="tests/faults/read_replies.phpt" role="test"/>
      <file name="tests/faults/refused.phpt" role="test"/>
      <file name="tests/faults/restarted.phpt" role="test"/>
      <file name="tests/faults/several_hung.phpt" role="test"/>
      <file name="tests/faults/signals.phpt" role="test"/>
      <file name="tests/faults/slow_write_after_probe.phpt" role="test"/>
      <file name="tests/faults/storm.phpt" role="test"/>
      <file name="tests/faults/twemproxy.phpt" role="test"/>
      <file name="tests/faults/twemproxy_stalled.phpt" role="test"/>
      <file name="tests/faults/two_stalled.phpt" role="test"/>
      <file name="tests/faults/write_replies.phpt" role="test"/>
      <file name="tests/fpm/dying_request.phpt" role="test"/>
      <file name="tests/fpm/outage.phpt" role="test"/>
      <file name="tests/fpm/sites.phpt" role="test"/>
      <file name="tests/fuzz/envelope.c" role="test"/>
      <file name="tests/fuzz/envelope.seeds" role="test"/>
      <file name="tests/fuzz/fuzz.c" role="test"/>
      <file name="tests/fuzz/fuzz.h" role="test"/>
      <file name="tests/fuzz/servers.c" role="test"/>
      <file name="tests/fuzz/servers.seeds" role="test"/>
      <file name="tests/get/foreign-items.phpt" role="test"/>
      <file name="tests/get/freshness.phpt" role="test"/>
      <file name="tests/get/round-trips.phpt" role="test"/>
      <file name="tests/get/server-down.phpt" role="test"/>
      <file name="tests/get/stampede.phpt" role="test"/>
      <file name="tests/get/takeover.phpt" role="test"/>
      <file name="tests/get/unusual-envelopes.phpt" role="test"/>
      <file name="tests/harness/cleanup.phpt" role="test"/>
      <file name="tests/harness/faults.phpt" role="test"/>
      <file name="tests/harness/fpm.phpt" role="test"/>
      <file name="tests/harness/memcachedb.phpt" role="test"/>
      <file name="tests/harness/peers.phpt" role="test"/>
      <file name="tests/harness/relay.phpt" role="test"/>
      <file name="tests/harness/servers.phpt" role="test"/>
      <file name="tests/harness/workers.phpt" role="test"/>
      <file name="tests/interop/counters.phpt" role="test"/>
      <file name="tests/interop/leases.phpt" role="test"/>
      <file name="tests/interop/random-calls.phpt" role="test"/>
      <file name="tests/interop/releases-build.phpt" role="test"/>
      <file name="tests/interop/releases-counters.phpt" role="test"/>
      <file name="tests/interop/releases-expire.phpt" role="test"/>
      <file name="tests/interop/releases-failing.phpt" role="test"/>
      <file name="tests/interop/releases-fields.phpt" role="test"/>
      <file name="tests/interop/releases-userland.phpt" role="test"/>
      <file name="tests/interop/releases.inc" role="test"/>
      <file name="tests/interop/stored-bytes.phpt" role="test"/>
      <file name="tests/interop/values.inc" role="test"/>
      <file name="tests/interop/values.phpt" role="test"/>
      <file name="tests/keys/injection.phpt" role="test"/>
      <file name="tests/keys/names.phpt" role="test"/>
      <file name="tests/keys/types.phpt" role="test"/>
      <file name="tests/leases/Scene.inc" role="test"/>
      <file name="tests/leases/cas_off.phpt" role="test"/>
      <file name="tests/leases/cold_stampede.phpt" role="test"/>
      <file name="tests/leases/deadlock.phpt" role="test"/>
      <file name="tests/leases/expire_during_build.phpt" role="test"/>
      <file name="tests/leases/failed_refresh.phpt" role="test"/>
      <file name="tests/leases/failing.phpt" role="test"/>
      <file name="tests/leases/fencing.phpt" role="test"/>
      <file name="tests/leases/fencing_race.phpt" role="test"/>
      <file name="tests/leases/fibers.phpt" role="test"/>
      <file name="tests/leases/fork.phpt" role="test"/>
      <file name="tests/leases/get_waits.phpt" role="test"/>
      <file name="tests/leases/get_waits_probe.phpt" role="test"/>
      <file name="tests/leases/interleavings.phpt" role="test"/>
      <file name="tests/leases/interleavings_flawed.phpt" role="test"/>
      <file name="tests/leases/lease_length.phpt" role="test"/>
      <file name="tests/leases/nested.phpt" role="test"/>
      <file name="tests/leases/no_room.phpt" role="test"/>
      <file name="tests/leases/old_nodes.phpt" role="test"/>
      <file name="tests/leases/release.phpt" role="test"/>
      <file name="tests/leases/release_owner.phpt" role="test"/>
      <file name="tests/leases/signals.phpt" role="test"/>
      <file name="tests/leases/simulation/Books.inc" role="test"/>
      <file name="tests/leases/simulation/Calls.inc" role="test"/>
      <file name="tests/leases/simulation/Flaws.inc" role="test"/>
      <file name="tests/leases/simulation/Records.inc" role="test"/>
      <file name="tests/leases/simulation/Scheduler.inc" role="test"/>
      <file name="tests/leases/simulation/Stage.inc" role="test"/>
      <file name="tests/leases/simulation/Weather.inc" role="test"/>
      <file name="tests/leases/simulation/actor.inc" role="test"/>
      <file name="tests/leases/simulation/bootstrap.inc" role="test"/>
      <file name="tests/leases/simulation/puppet.c" role="test"/>
      <file name="tests/leases/slow_build.phpt" role="test"/>
      <file name="tests/leases/stale_bound.phpt" role="test"/>
      <file name="tests/leases/stale_stampede.phpt" role="test"/>
      <file name="tests/leases/takeover.phpt" role="test"/>
      <file name="tests/leases/time_limit.phpt" role="test"/>
      <file name="tests/leases/unknown_fields.phpt" role="test"/>
      <file name="tests/leases/unreachable.phpt" role="test"/>
      <file name="tests/leases/voided.phpt" role="test"/>
      <file name="tests/leases/wait_limit.phpt" role="test"/>
      <file name="tests/local/eviction.phpt" role="test"/>
      <file name="tests/local/freshness.phpt" role="test"/>
      <file name="tests/local/isolation.phpt" role="test"/>
      <file name="tests/local/local.inc" role="test"/>
      <file name="tests/local/model.phpt" role="test"/>
      <file name="tests/local/own_writes.phpt" role="test"/>
      <file name="tests/local/requests.phpt" role="test"/>
      <file name="tests/local/serves.phpt" role="test"/>
      <file name="tests/memcache/Differential.inc" role="test"/>
      <file name="tests/memcache/beside_pecl.phpt" role="test"/>
      <file name="tests/memcache/clone.phpt" role="test"/>
      <file name="tests/memcache/failure_callback.phpt" role="test"/>
      <file name="tests/memcache/foreign_items.phpt" role="test"/>
      <file name="tests/memcache/same_as_pecl.phpt" role="test"/>
      <file name="tests/memcache/stats.phpt" role="test"/>
      <file name="tests/memcache/subclasses.phpt" role="test"/>
      <file name="tests/memcache/unlike_pecl.phpt" role="test"/>
      <file name="tests/memcachedb/Crowd.inc" role="test"/>
      <file name="tests/memcachedb/backlog.phpt" role="test"/>
      <file name="tests/memcachedb/checkpoint.phpt" role="test"/>
      <file name="tests/memcachedb/crowd.phpt" role="test"/>
      <file name="tests/memcachedb/crowd_with_kills.phpt" role="test"/>
      <file name="tests/memcachedb/cut_off_sweeper.phpt" role="test"/>
      <file name="tests/memcachedb/cut_off_writer.phpt" role="test"/>
      <file name="tests/memcachedb/expiry.phpt" role="test"/>
      <file name="tests/memcachedb/failed_writes.phpt" role="test"/>
      <file name="tests/memcachedb/helpers.inc" role="test"/>
      <file name="tests/memcachedb/live_values.phpt" role="test"/>
      <file name="tests/memcachedb/locks.phpt" role="test"/>
      <file name="tests/memcachedb/nginx.phpt" role="test"/>
      <file name="tests/memcachedb/overrides.phpt" role="test"/>
      <file name="tests/memcachedb/page_cache.phpt" role="test"/>
      <file name="tests/memcachedb/pool.phpt" role="test"/>
      <file name="tests/memcachedb/properties.phpt" role="test"/>
      <file name="tests/memcachedb/raw_strings.phpt" role="test"/>
      <file name="tests/memcachedb/replaced_class.phpt" role="test"/>
      <file name="tests/memcachedb/stalls.phpt" role="test"/>
      <file name="tests/memcachedb/stored_keys.phpt" role="test"/>
      <file name="tests/memcachedb/userland.phpt" role="test"/>
      <file name="tests/module/arguments.phpt" role="test"/>
      <file name="tests/module/constants.phpt" role="test"/>
      <file name="tests/module/demo.phpt" role="test"/>
      <file name="tests/module/lifetime.phpt" role="test"/>
      <file name="tests/module/load-order.phpt" role="test"/>
      <file name="tests/module/php-ini.phpt" role="test"/>
      <file name="tests/module/phpinfo.phpt" role="test"/>
      <file name="tests/module/servers.phpt" role="test"/>
      <file name="tests/module/settings.phpt" role="test"/>
      <file name="tests/module/subclasses.phpt" role="test"/>
      <file name="tests/pools/dead_server.phpt" role="test"/>
      <file name="tests/pools/multiget.phpt" role="test"/>
      <file name="tests/pools/placement.phpt" role="test"/>
      <file name="tests/pools/prefixes.phpt" role="test"/>
      <file name="tests/pools/proxy_methods.phpt" role="test"/>
      <file name="tests/pools/server_list.phpt" role="test"/>
      <file name="tests/remember/arguments.phpt" role="test"/>
      <file name="tests/remember/builders.phpt" role="test"/>
      <file name="tests/remember/cost.phpt" role="test"/>
      <file name="tests/remember/early.phpt" role="test"/>
      <file name="tests/remember/expire.phpt" role="test"/>
      <file name="tests/remember/get_multi.phpt" role="test"/>
      <file name="tests/remember/multi.phpt" role="test"/>
      <file name="tests/remember/multi_shared.phpt" role="test"/>
      <file name="tests/remember/stale.phpt" role="test"/>
      <file name="tests/remember/stale_if_error.phpt" role="test"/>
      <file name="tests/remember/stats.phpt" role="test"/>
      <file name="tests/remember/stats_worker.phpt" role="test"/>
      <file name="tests/remember/values.phpt" role="test"/>
      <file name="tests/soak/soak.php" role="test"/>
      <file name="tests/soak/www/page.php" role="test"/>
      <file name="tests/soak/www/stats.php" role="test"/>
      <file name="tests/store/allowed_classes.phpt" role="test"/>
      <file name="tests/store/autoloaders.phpt" role="test"/>
      <file name="tests/store/bombs.phpt" role="test"/>
      <file name="tests/store/compression.phpt" role="test"/>
      <file name="tests/store/damaged.phpt" role="test"/>
      <file name="tests/store/damaged_raw.phpt" role="test"/>
      <file name="tests/store/fibers.phpt" role="test"/>
      <file name="tests/store/lookalikes.phpt" role="test"/>
      <file name="tests/store/memory_limit.phpt" role="test"/>
      <file name="tests/store/reentry.phpt" role="test"/>
      <file name="tests/store/rewrite_room.phpt" role="test"/>
      <file name="tests/store/round_trips.phpt" role="test"/>
      <file name="tests/store/truncated.phpt" role="test"/>
      <file name="tests/store/user_code.phpt" role="test"/>
      <file name="tests/store/warnings.phpt" role="test"/>
      <file name="tests/support/CacheServer.inc" role="test"/>
      <file name="tests/support/Channel.inc" role="test"/>
      <file name="tests/support/Client.inc" role="test"/>
      <file name="tests/support/Connection.inc" role="test"/>
      <file name="tests/support/ErrorLog.inc" role="test"/>
      <file name="tests/support/Fault.inc" role="test"/>
      <file name="tests/support/FaultyServer.inc" role="test"/>
      <file name="tests/support/FaultyService.inc" role="test"/>
      <file name="tests/support/Fpm.inc" role="test"/>
      <file name="tests/support/Item.inc" role="test"/>
      <file name="tests/support/MemcacheDbServer.inc" role="test"/>
      <file name="tests/support/MemcacheDbService.inc" role="test"/>
      <file name="tests/support/Memcached.inc" role="test"/>
      <file name="tests/support/Nginx.inc" role="test"/>
      <file name="tests/support/OldIndex.inc" role="test"/>
      <file name="tests/support/OldNode.inc" role="test"/>
      <file name="tests/support/Php.inc" role="test"/>
      <file name="tests/support/Process.inc" role="test"/>
      <file name="tests/support/Relay.inc" role="test"/>
      <file name="tests/support/Response.inc" role="test"/>
      <file name="tests/support/Sandbox.inc" role="test"/>
      <file name="tests/support/ScriptedServer.inc" role="test"/>
      <file name="tests/support/Server.inc" role="test"/>
      <file name="tests/support/Service.inc" role="test"/>
      <file name="tests/support/Skip.inc" role="test"/>
      <file name="tests/support/Twemproxy.inc" role="test"/>
      <file name="tests/support/Worker.inc" role="test"/>
      <file name="tests/support/Workers.inc" role="test"/>
      <file name="tests/support/bootstrap.inc" role="test"/>
      <file name="tests/support/programs/relay.c" role="test"/>
      <file name="tests/support/programs/service.inc" role="test"/>
      <file name="tests/support/programs/worker.inc" role="test"/>
      <file name="tests/userland/edited.phpt" role="test"/>
      <file name="tests/userland/fpm.phpt" role="test"/>
      <file name="tests/userland/opcache.phpt" role="test"/>
      <file name="tests/userland/scope.phpt" role="test"/>
      <file name="tests/userland/site.inc" role="test"/>
      <file name="tests/userland/unedited.phpt" role="test"/>
      <file name="tests/write/add-race.phpt" role="test"/>
      <file name="tests/write/array-keys.phpt" role="test"/>
      <file name="tests/write/conditional.phpt" role="test"/>
      <file name="tests/write/delete.phpt" role="test"/>
      <file name="tests/write/flags.phpt" role="test"/>
      <file name="tests/write/timeouts.phpt" role="test"/>
      <file name="tests/write/too-large.phpt" role="test"/>
      <file name="tests/write/values.phpt" role="test"/>
    </dir>
  </contents>
  <dependencies>
    <required>
      <php>
        <min>8.1.0</min>
        <max>8.5.99</max>
      </php>
      <pearinstaller>
        <min>1.10.0</min>
      </pearinstaller>
    </required>
  </dependencies>
  <providesextension>mcproxy</providesextension>
  <extsrcrelease/>
</package>
