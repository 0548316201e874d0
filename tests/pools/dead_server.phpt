--TEST--
Pools: without failover a dead server costs only its own keys, and they do not move
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached};

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', '30');
$log = ErrorLog::capture();
[$first, $dead, $last] = $servers = [Memcached::start(), Memcached::start(), Memcached::start()];
$first->use($dead, $last);

[$raw, $db] = [new Memcache(), new memcachedb()];
foreach ($servers as $server) {
    $raw->addServer($server->host, $server->port);
    $db->addServer($server->host, $server->port);
}
$proxy = new Memcache_Proxy();
$names = fn (string $stem) => array_map(fn (int $n) => "$stem$n", range(1, 300));
$pools = [[$raw, $names('raw')], [$proxy, $names('proxy')], [$db, $names('db')]];

foreach ($pools as [$pool, $keys]) {
    $pool->set(array_fill_keys($keys, 'before'));
}
$dead->stop();

foreach ($pools as [$pool, $keys]) {
    ini_set('memcache.allow_failover', $pool === $raw ? '0' : '1');
    $others = array_values(array_filter($keys, fn (string $key) => $pool->findServer($key) !== $dead->address()));
    echo $pool::class, ': ', json_encode([
        'some are lost' => count($others) < count($keys),
        'multi-get' => array_keys($pool->get($keys)) === $others,
        'names the server' => str_starts_with($pool->lastError(), $dead->address()),
        'get' => array_values(array_filter($keys, $pool->get(...))) === $others,
        'set' => array_values(array_filter($keys, fn (string $key) => $pool->set($key, 'after'))) === $others,
    ]), "\n";
}
echo 'MC: ', json_encode(MC::set(current(array_filter($names('mc'), fn ($key) => $proxy->findServer($key) === $dead->address())), 1)), "\n";
echo count($log->lines()), " line logged\n";

$held = [...$first->client()->keys(), ...$last->client()->keys()];
$moved = array_filter(preg_grep('/^(raw|proxy|db|mc)\d+$/', $held), fn (string $key) => $proxy->findServer($key) === $dead->address());
echo count($moved), " moved\n";
?>
--EXPECT--
Memcache: {"some are lost":true,"multi-get":true,"names the server":true,"get":true,"set":true}
Memcache_Proxy: {"some are lost":true,"multi-get":true,"names the server":true,"get":true,"set":true}
memcachedb: {"some are lost":true,"multi-get":true,"names the server":true,"get":true,"set":true}
MC: false
1 line logged
0 moved
