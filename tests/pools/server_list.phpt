--TEST--
Pools: the forms of a server, and a message that names a bad one
--FILE--
<?php
use McProxy\Tests\{Memcached, Php};

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', '30');
[$tcp, $socket] = [Memcached::start(), Memcached::onSocket()];
set_error_handler(fn (int $level, string $message) => (bool) print("$message\n"));

ini_set('memcache.default_port', (string) $tcp->port);
foreach ([$tcp->host, " {$tcp->address()}:3 ,", $tcp->uri(), $socket->address(), "{$socket->uri()}:0:2"] as $n => $list) {
    ini_set('mcproxy.servers', $list);
    echo json_encode(MC::set("k$n", 'v')), ' ';
}
echo json_encode([$tcp->client()->keys(), $socket->client()->keys()]), "\n";

foreach (['localhost:port', 'localhost:65536', 'localhost:1:0', 'localhost:1:2:3', '::1', 'a!b:1', 'udp://localhost:1'] as $bad) {
    ini_set('mcproxy.servers', "{$tcp->address()},$bad");
}
echo 'The last good list stays: ', MC::get('k4'), "\n";

$memcache = new Memcache();
var_dump($memcache->addServer('a b', 1), $memcache->addServer('localhost', -1), $memcache->connect('', 1));

// Using the good entries alone would put keys where no other node looks for them.
$output = (new Php(ini: ['mcproxy.servers' => "{$tcp->address()},localhost:x"]))
    ->run('echo "\n", json_encode(MC::set("k", 1)), " ", MC::lastError(), "\n";');
echo strrchr(rtrim($output), "\n"), "\n";
?>
--EXPECT--
true true true true true [["k0","k1","k2"],["k3","k4"]]
Bad entry "localhost:port" in mcproxy.servers: expected host:port[:weight], [IPv6]:port[:weight] or /socket/path[:0:weight]
Bad entry "localhost:65536" in mcproxy.servers: the port must be from 1 to 65535
Bad entry "localhost:1:0" in mcproxy.servers: the weight must be from 1 to 10000
Bad entry "localhost:1:2:3" in mcproxy.servers: expected host:port[:weight], [IPv6]:port[:weight] or /socket/path[:0:weight]
Bad entry "::1" in mcproxy.servers: expected host:port[:weight], [IPv6]:port[:weight] or /socket/path[:0:weight]
Bad entry "a!b:1" in mcproxy.servers: the host is not a name or an IP address
Bad entry "udp://localhost:1" in mcproxy.servers: the scheme must be tcp://, unix://, tls://, memcached://, discover:// or discover+tls://
The last good list stays: v
Memcache::addServer(): Cannot add server "a b:1": the host is not a name or an IP address
Memcache::addServer(): Cannot add server "localhost:-1": the port must be from 1 to 65535
Memcache::connect(): Cannot add server ":1": the host is not a name or an IP address
bool(false)
bool(false)
bool(false)

false Bad entry "localhost:x" in mcproxy.servers: expected host:port[:weight], [IPv6]:port[:weight] or /socket/path[:0:weight]
