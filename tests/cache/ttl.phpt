--TEST--
Cache: a TTL is seconds from now, and ends when it says
--FILE--
<?php
use McProxy\{Build, Cache};
use McProxy\Tests\Memcached;

use function McProxy\Tests\{now, show, sleepUntil};

require __DIR__ . '/helpers.inc';

$client = Memcached::start()->use()->client();
$cache = new Cache();

foreach ([null, 31 * 86400, 20 * 365 * 86400, PHP_INT_MAX] as $ttl) {
    $cache->clear();
    $cache->set('set', 1, $ttl);
    $cache->add('add', 1, $ttl);
    $cache->increment('count', ttl: $ttl);
    $cache->remember('built', $ttl, fn () => 1);
    $cache->set('touched', 1, 60);
    $cache->touch('touched', $ttl);
    $keys = ['set', 'add', 'count', 'built', 'touched'];
    $lasts = fn ($key) => ($left = $client->inspect("mcp1:=:=$key")->ttl) === -1 || $left > ($ttl ?? INF) - 600;
    show('Long', count($cache->getMulti($keys)), count(array_filter($keys, $lasts)));
}
foreach ([0, -1, PHP_INT_MIN] as $ttl) {
    $cache->setMulti(['a' => 1, 'b' => 1, 'c' => 1]);
    show(
        'Over',
        $cache->set('a', 2, $ttl),
        $cache->setMulti(['b' => 2], $ttl),
        $cache->touch('c', $ttl),
        $cache->add('d', 2, $ttl),
        $cache->increment('e', ttl: $ttl),
        $cache->remember('f', $ttl, fn () => 2),
        $cache->getMulti(range('a', 'f'))
    );
}

$copying = new Cache(options: ['local_ttl' => 600]);
$cache->set('a', 1, 1);
$copying->get('a');
$cache->add('b', 1, 1);
$cache->increment('c', ttl: 1);
$cache->increment('c', ttl: 600);
$cache->remember('d', 1, fn () => 1, stale: 600);
$cache->remember('e', 600, fn (Build $build) => $build->ttl(1));
$cache->set('f', 1);
$cache->touch('f', 1);
$cache->remember('g', 1, fn (Build $build) => $build->ttl(null));
sleepUntil(now() + 1.01);
show('After a second', $copying->get('a'), $cache->getMulti(range('a', 'g')), $cache->has('d'), $cache->add('b', 2), $cache->increment('c'));
show('Still there to fall back on', $cache->remember('d', 1, fn () => throw new Exception(), stale: 600, staleIfError: true));
?>
--EXPECT--
Long: 5 5
Long: 5 5
Long: 5 5
Long: 5 5
Over: true true true false 1 2 []
Over: true true true false 1 2 []
Over: true true true false 1 2 []
After a second: null {"g":null} false true 1
Still there to fall back on: 1
