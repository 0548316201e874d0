--TEST--
Pools: a port in the host wins, and one without its host or colon gets a message
--FILE--
<?php
use McProxy\Tests\{Memcached, Sandbox};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', '30');
ini_set('memcache.default_port', (string) $closed = Sandbox::port());
[$server, $ipv6] = [Memcached::start(), Memcached::onIpv6()];
set_error_handler(fn (int $level, string $message) => (bool) print("$message\n"));

foreach ([[$server->address()], [$server->uri(), $closed], [$server->address(), 0], ["[::1]:$ipv6->port"], ['::1', $ipv6->port]] as $address) {
    [$added, $connected] = [new Memcache(), new Memcache()];
    show('reached', $added->addServer(...$address), $added->set('k', 'v'), (bool) $connected->connect(...$address), $connected->get('k'));
}
$memcache = new Memcache();
$memcache->addServer($server->address());
show('named as given', $memcache->findServer('k') === "{$server->address()}:$closed");

define('MEMCACHE_HOST', $server->address());
define('MEMCACHE_PORT', $closed);
ini_set('mcproxy.servers', '');
show('MEMCACHE_HOST', MC::set('constant', 'v'), $server->client()->keys());

foreach (['22520', '127.0.0.1.22520', 'tcp://127.0.0.1.22520:2', 'localhost.22520'] as $bad) {
    ini_set('mcproxy.servers', $bad);
}
$memcache->addServer('127.0.0.1.22520');
show('names, never contacted', array_map(fn ($good) => ini_set('mcproxy.servers', $good) !== false, ['cache.1', 'cache.300:11211', '127.0.0.255']));
?>
--EXPECTF--
reached: true true true "v"
reached: true true true "v"
reached: true true true "v"
reached: true true true "v"
reached: true true true "v"
named as given: true
MEMCACHE_HOST: true ["constant","k"]
Bad entry "22520" in mcproxy.servers: a port goes after a host and a colon, as in 127.0.0.1:11211
Bad entry "127.0.0.1.22520" in mcproxy.servers: a port goes after a host and a colon, as in 127.0.0.1:11211
Bad entry "tcp://127.0.0.1.22520:2" in mcproxy.servers: a port goes after a host and a colon, as in 127.0.0.1:11211
Bad entry "localhost.22520" in mcproxy.servers: a port goes after a host and a colon, as in 127.0.0.1:11211
Memcache::addServer(): Cannot add server "127.0.0.1.22520:%d": a port goes after a host and a colon, as in 127.0.0.1:11211
names, never contacted: [true,true,true]
