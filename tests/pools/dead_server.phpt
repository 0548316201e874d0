--TEST--
Pools: a dead server costs only its own keys, and they do not move
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached};

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', '30');
$log = ErrorLog::capture();
[$first, $dead, $last] = $servers = [Memcached::start(), Memcached::start(), Memcached::start()];
$first->use($dead, $last);

$raw = new Memcache();
foreach ($servers as $server) {
    $raw->addServer($server->host, $server->port);
}
$proxy = new Memcache_Proxy();
$names = fn (string $stem) => array_map(fn (int $n) => "$stem$n", range(1, 300));
$pools = [[$raw, $names('raw')], [$proxy, $names('proxy')]];

foreach ($pools as [$pool, $keys]) {
    $pool->set(array_fill_keys($keys, 'before'));
}
$dead->stop();

foreach ($pools as [$pool, $keys]) {
    $others = array_values(array_filter($keys, fn (string $key) => $pool->findServer($key) !== $dead->address()));
    echo $pool::class, ': ', json_encode([
        'some are lost' => count($others) < count($keys),
        'multi-get' => array_keys($pool->get($keys)) === $others,
        'names the server' => str_starts_with($pool->lastError(), $dead->address()),
        'get' => array_values(array_filter($keys, $pool->get(...))) === $others,
        'set' => array_values(array_filter($keys, fn (string $key) => $pool->set($key, 'after'))) === $others,
    ]), "\n";
}
echo count($log->lines()), " line logged\n";

$held = [...$first->client()->keys(), ...$last->client()->keys()];
$moved = array_filter($held, fn (string $key) => $raw->findServer($key) === $dead->address());
echo count($moved), " moved\n";
?>
--EXPECT--
Memcache: {"some are lost":true,"multi-get":true,"names the server":true,"get":true,"set":true}
Memcache_Proxy: {"some are lost":true,"multi-get":true,"names the server":true,"get":true,"set":true}
1 line logged
0 moved
