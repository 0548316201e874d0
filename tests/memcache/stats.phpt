--TEST--
Memcache: getStats() and getVersion() on odd replies, sockets and pools
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Fault, FaultyServer, Memcached, Sandbox};

require __DIR__ . '/../support/bootstrap.inc';

ErrorLog::capture();
ini_set('mcproxy.timeout', '30');
$socket = Memcached::onSocket();
$server = FaultyServer::before($socket);
$memcache = new Memcache();
$memcache->addServer($server->host, $server->port);

$show = function (mixed $result) use ($memcache, $server): void {
    echo rtrim(json_encode($result) . ' ' . str_replace($server->address(), 'SERVER', $memcache->lastError() ?? '')), "\n";
};

$server->on('/^version/', Fault::reply("VERSION 1.4.5_4_gaa7839e Ubuntu\r\n"));
$show($memcache->getVersion());
$server->on('/^version/', Fault::close());
$show($memcache->getVersion());
$server->on('/^stats cachedump 3 10$/', Fault::reply("ITEM page [12 b; 1700000000 s]\r\nEND\r\n"));
$show($memcache->getStats('cachedump', 3, 10));
$server->on('/^stats/', Fault::reply("STAT a 1\r\nSTAT a:b 2\r\nSTAT c two words\r\nEND\r\n"));
$show($memcache->getStats());
$server->on('/^stats/', Fault::reply("STAT a 1\r\nSTAT b", thenClose: true));
$show($memcache->getStats());
$server->on('/^stats/', Fault::reply("ERROR\r\n"));
$show($memcache->getStats());
$show($memcache->set('k', 1));

echo "-- The first server that answers\n";
$pool = new Memcache();
$pool->addServer('127.0.0.1', Sandbox::port());
$pool->addServer($socket->uri(), 0);
$stats = $socket->client()->stats();
var_dump($pool->getVersion() === $stats['version'], $pool->getStats()['pid'] === (string) $stats['pid']);
?>
--EXPECT--
"1.4.5_4_gaa7839e"
false SERVER: no answer to "version": connection lost
{"page":["12","1700000000"]}
{"a":{"b":"2"},"c":"two words"}
false SERVER: no answer to "stats": connection lost
false SERVER: no answer to "stats": the server answered ERROR, as to a command that it does not know
true
-- The first server that answers
bool(true)
bool(true)
