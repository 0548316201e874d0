--TEST--
stats() counts what each call did
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{attempt, counted, show, unwanted};

require __DIR__ . '/../leases/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    show('at the start', $cache->stats()['request']);

    $step = fn (string $name, callable $call) => show($name, array_diff_key(counted($call), ['wait_time' => 0, 'round_trips' => 0]));

    $step('miss', fn () => $cache->get('a'));
    $step('build', fn () => $cache->remember('a', 600, fn () => 'value'));
    $step('hit', fn () => $cache->remember('a', 600, unwanted(...)));
    $step('batch', fn () => $cache->getMulti(['a', 'b', 'c']));

    $scene->plantStale('b');
    $step('refresh', fn () => attempt(fn () => $cache->remember('b', 600, unwanted(...))));
    $step('stale hit', fn () => $cache->remember('b', 600, unwanted(...)));
    $scene->building('killed')->kill();
    $scene->lapse('killed');
    $step('takeover', fn () => $cache->remember('killed', 600, fn () => 'value'));
    $step('fenced', fn () => $cache->remember('c', 600, fn () => $scene->server->client()->delete($scene->name('c')) ? 'value' : ''));

    $builder = $scene->building('d');
    $step('wait', fn () => $cache->remember('d', 600, fn () => 'value', wait: 0));
    $builder->proceed('value')->result();

    $scene->server->client()->set($scene->name('e'), 'foreign');
    $step('error', fn () => $cache->get('e'));
});
?>
--EXPECT--
at the start: {"hits":0,"local_hits":0,"stale_hits":0,"misses":0,"leases_won":0,"leases_taken_over":0,"waits":0,"wait_time":0.0,"wait_timeouts":0,"abandoned_waits":0,"failing_keys":0,"fenced_writes":0,"outage_hits":0,"missed_writes":0,"errors":0,"round_trips":0,"prefetched":0,"prefetch_used":0,"hedges":0,"handed_over":0,"guarded_misses":0,"guard_waits":0,"builds_saved":0,"waits_in_vain":0,"decoded_hits":0,"prefetch_wasted":0}
miss: {"misses":1,"guarded_misses":1}
build: {"misses":1,"leases_won":1}
hit: {"hits":1}
batch: {"hits":1,"misses":2,"guarded_misses":2}
refresh: {"misses":1,"leases_won":1}
stale hit: {"stale_hits":1}
takeover: {"misses":1,"leases_won":1,"leases_taken_over":1}
fenced: {"misses":1,"leases_won":1,"fenced_writes":1}
wait: {"misses":1,"waits":1,"wait_timeouts":1,"abandoned_waits":1,"waits_in_vain":1}
error: {"misses":1,"errors":1,"guarded_misses":1}
