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
      <file name="config.m4" role="src"/>
      <file name="config.w32" role="src"/>
      <file name="docs/development.md" role="doc"/>
      <file name="envelope.c" role="src"/>
      <file name="envelope.h" role="src"/>
      <file name="mcproxy.c" role="src"/>
      <file name="php_mcproxy.h" role="src"/>
      <file name="src/base/globals.h" role="src"/>
      <file name="src/base/platform.c" role="src"/>
      <file name="src/base/platform.h" role="src"/>
      <file name="src/base/serializer.c" role="src"/>
      <file name="src/base/serializer.h" role="src"/>
      <file name="src/base/stamp.h" role="src"/>
      <file name="src/base/stats.c" role="src"/>
      <file name="src/base/stats.h" role="src"/>
      <file name="src/base/status.c" role="src"/>
      <file name="src/base/status.h" role="src"/>
      <file name="src/base/text.c" role="src"/>
      <file name="src/base/text.h" role="src"/>
      <file name="src/cache/counter.c" role="src"/>
      <file name="src/cache/counter.h" role="src"/>
      <file name="src/cache/deadline.c" role="src"/>
      <file name="src/cache/deadline.h" role="src"/>
      <file name="src/cache/decision.c" role="src"/>
      <file name="src/cache/decision.h" role="src"/>
      <file name="src/cache/entry.c" role="src"/>
      <file name="src/cache/entry.h" role="src"/>
      <file name="src/cache/index.c" role="src"/>
      <file name="src/cache/index.h" role="src"/>
      <file name="src/cache/lease.c" role="src"/>
      <file name="src/cache/lease.h" role="src"/>
      <file name="src/cache/lock.c" role="src"/>
      <file name="src/cache/lock.h" role="src"/>
      <file name="src/cache/lookup.c" role="src"/>
      <file name="src/cache/lookup.h" role="src"/>
      <file name="src/cache/raw.c" role="src"/>
      <file name="src/cache/raw.h" role="src"/>
      <file name="src/cache/remember.c" role="src"/>
      <file name="src/cache/remember.h" role="src"/>
      <file name="src/cache/sweep.c" role="src"/>
      <file name="src/cache/sweep.h" role="src"/>
      <file name="src/cache/write.c" role="src"/>
      <file name="src/cache/write.h" role="src"/>
      <file name="src/php/call.c" role="src"/>
      <file name="src/php/call.h" role="src"/>
      <file name="src/php/classes.h" role="src"/>
      <file name="src/php/client.c" role="src"/>
      <file name="src/php/client.h" role="src"/>
      <file name="src/php/default_pool.c" role="src"/>
      <file name="src/php/default_pool.h" role="src"/>
      <file name="src/php/extras.c" role="src"/>
      <file name="src/php/extras.h" role="src"/>
      <file name="src/php/mc.c" role="src"/>
      <file name="src/php/mc.stub.php" role="src"/>
      <file name="src/php/mc_arginfo.h" role="src"/>
      <file name="src/php/memcache.c" role="src"/>
      <file name="src/php/memcache.stub.php" role="src"/>
      <file name="src/php/memcache_arginfo.h" role="src"/>
      <file name="src/php/memcache_proxy.c" role="src"/>
      <file name="src/php/memcache_proxy.stub.php" role="src"/>
      <file name="src/php/memcache_proxy_arginfo.h" role="src"/>
      <file name="src/php/memcache_proxy_reads.c" role="src"/>
      <file name="src/php/memcache_values.c" role="src"/>
      <file name="src/php/memcache_values.h" role="src"/>
      <file name="src/php/memcachedb.c" role="src"/>
      <file name="src/php/memcachedb.stub.php" role="src"/>
      <file name="src/php/memcachedb_arginfo.h" role="src"/>
      <file name="src/php/settings.c" role="src"/>
      <file name="src/php/settings.h" role="src"/>
      <file name="src/php/swap.c" role="src"/>
      <file name="src/php/swap.h" role="src"/>
      <file name="src/store/address.c" role="src"/>
      <file name="src/store/address.h" role="src"/>
      <file name="src/store/admin.c" role="src"/>
      <file name="src/store/admin.h" role="src"/>
      <file name="src/store/compress.c" role="src"/>
      <file name="src/store/compress.h" role="src"/>
      <file name="src/store/item.h" role="src"/>
      <file name="src/store/key.c" role="src"/>
      <file name="src/store/key.h" role="src"/>
      <file name="src/store/local.c" role="src"/>
      <file name="src/store/local.h" role="src"/>
      <file name="src/store/multiget.c" role="src"/>
      <file name="src/store/pecl_settings.c" role="src"/>
      <file name="src/store/pecl_settings.h" role="src"/>
      <file name="src/store/placement.c" role="src"/>
      <file name="src/store/placement.h" role="src"/>
      <file name="src/store/pool.c" role="src"/>
      <file name="src/store/pool.h" role="src"/>
      <file name="src/store/server.c" role="src"/>
      <file name="src/store/server.h" role="src"/>
      <file name="src/store/store.c" role="src"/>
      <file name="src/store/store.h" role="src"/>
      <file name="src/store/value.c" role="src"/>
      <file name="src/store/value.h" role="src"/>
      <file name="src/store/wire.c" role="src"/>
      <file name="src/store/wire.h" role="src"/>
      <file name="tests/harness/cleanup.phpt" role="test"/>
      <file name="tests/harness/faults.phpt" role="test"/>
      <file name="tests/harness/fpm.phpt" role="test"/>
      <file name="tests/harness/memcachedb.phpt" role="test"/>
      <file name="tests/harness/peers.phpt" role="test"/>
      <file name="tests/harness/servers.phpt" role="test"/>
      <file name="tests/harness/workers.phpt" role="test"/>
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
      <file name="tests/support/programs/service.inc" role="test"/>
      <file name="tests/support/programs/worker.inc" role="test"/>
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
