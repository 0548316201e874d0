--TEST--
In an outage, a caller that allows no staleness takes only a result that it waited for
--FILE--
<?php
use McProxy\Tests\{Memcached, Workers};

use function McProxy\Tests\{host, show};

require __DIR__ . '/host.inc';

Memcached::start()->use()->stop();

foreach ([new McProxy\Cache(), new Memcache_Proxy()] as $cache) {
    $remember = fn (string $value, ?int $stale) => $cache->remember('k', 600, fn () => $value, stale: $stale);
    show($cache::class, $remember('first', 0), $remember('second', 0), $remember('third', null));
}

$workers = new Workers(4, host());
$workers->run('$cache = new McProxy\Cache(); $cache->remember("k", 600, fn () => 0, stale: 0);');
$results = $workers->run('return $cache->remember("k", 600, fn () => awaitWaiters($pids) ?? getmypid(), stale: 0);');
show('builds for a crowd, and the earlier result', count(array_unique($results)), in_array(0, $results, true));
?>
--EXPECT--
McProxy\Cache: "first" "second" "second"
Memcache_Proxy: "first" "second" "second"
builds for a crowd, and the earlier result: 1 false
