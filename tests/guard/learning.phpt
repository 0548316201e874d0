--TEST--
What is learned is bounded, escaped, and fades; observe counts and never waits
--FILE--
<?php

use McProxy\Tests\{Memcached, Plain};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
[$one, $other] = Plain::host(2)->all;
$open = '$cache = new McProxy\Tests\Plain("Memcache");';
$shapes = static fn () => array_keys($one->run('return McProxy\Cache::stats()["shapes"];'));

$one->run($open . '$cache->builds("user:12:\"\xff", 0.4); $cache->builds("post:a3f9c2d1", 0.03);');
show('costliest first', $shapes());

// The lease is three times the build, and must outlast the other worker's call, so that one has made its first.
$other->run($open . 'ini_set("mcproxy.guard_misses", " Observe "); $cache->get("first");');
$one->run('$cache->builds("seen:1", 0.39); $cache->get("seen:2");');
$count = 'return $cache::counts(fn () => $cache->get("seen:2"), "guard_waits", "builds_saved", "wait_time");';
show('observed', $other->run($count));

$one->run('foreach (range(1, 40) as $i) { $cache->builds("post:$i", 0); }');
show('a shape that has become quick', count($shapes()));
$one->run('foreach (range(20, 30) as $i) { $cache->get("user:$i:\"\xff"); } McProxy\Cache::endRequest();');
show('one that is no longer filled', $shapes());

$one->run('foreach (range("g", "z") as $letter) { $cache->builds("shape:$letter", 0.012); }');
show('listed', count($shapes()));
$growth = $one->run(<<<'PHP'
    $miss = static fn () => $cache->getMulti(array_map(static fn () => str_shuffle('ghijklmnopq'), range(1, 2000)));
    $miss();
    $before = memory_get_usage();
    array_map($miss, range(1, 10));
    return memory_get_usage() - $before;
    PHP);
show('a script that only misses', $growth < 100000);

foreach (['0', 'off', '0.02', '2 s', 'observe 50ms', '20', '1', 'soon'] as $value) {
    show($value, @ini_set('mcproxy.guard_misses', $value) !== false);
}
echo error_get_last()['message'], "\n";
?>
--EXPECT--
costliest first: ["user:#:\\\"\\377","post:#"]
observed: [1,1,0.0]
a shape that has become quick: 1
one that is no longer filled: []
listed: 10
a script that only misses: true
0: true
off: true
0.02: true
2 s: true
observe 50ms: true
20: false
1: false
soon: false
mcproxy.guard_misses must be 0, a time with its unit such as 20ms, or observe, "soon" given
