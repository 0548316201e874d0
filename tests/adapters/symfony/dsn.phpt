--TEST--
The Symfony adapter takes the DSNs of Symfony's own, and logs no key
--SKIPIF--
<?php
require __DIR__ . '/../../support/bootstrap.inc';
McProxy\Tests\Skip::unless('symfony');
?>
--FILE--
<?php
use McProxy\Adapter\Symfony\{Adapter, Dsn};
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/Lines.inc';

$server = Memcached::start();
$socket = Memcached::onSocket();
$sasl = Memcached::withSasl('shop', 'p@ss,:/');
$dsns = [
    'host' => "memcached://{$server->clearAddress()}",
    'socket' => "memcached://$socket->host",
    'query' => "memcached:?host[{$server->clearAddress()}]&host[$socket->host:]=3",
    'login' => 'memcached://shop:' . rawurlencode('p@ss,:/') . "@{$sasl->clearAddress()}",
    'login and query' => 'memcached://shop:' . rawurlencode('p@ss,:/') . "@?host[{$sasl->clearAddress()}]",
];
foreach ($dsns as $name => $dsn) {
    (new Adapter(servers: $dsn, options: ['login' => 'sasl']))->get($name, fn () => 'stored');
    show($name, (new Adapter(servers: [$dsn], options: ['login' => 'sasl']))->getItem($name)->get());
}
show('another prefix', (new Adapter(servers: "$dsns[host]?prefix_key=b"))->hasItem('host'));

$lists = ['memcached://a/3, memcached://[::1]?weight=2&retry_timeout=1', 'memcached:///run/mc/5,b', 'memcached:11211,b'];
foreach ($lists as $list) {
    echo (new Dsn($list))->servers, "\n";
}
try {
    new Adapter(servers: 'memcached://user:secret@');
} catch (InvalidArgumentException $error) {
    echo $error->getMessage(), "\n";
}

$small = new Adapter(servers: $dsns['host'], options: ['max_value_size' => '1K']);
$small->setLogger($log = new Lines());
$small->save($small->getItem('token-9f8e')->set(random_bytes(2000)));
show('logged', array_map(fn ($line) => [str_contains($line, 'token'), str_contains($line, 'sha256:')], $log->take()));
?>
--EXPECT--
host: "stored"
socket: "stored"
query: "stored"
login: "stored"
login and query: "stored"
another prefix: false
a:11211:3,[::1]:11211:2
/run/mc:0:5,b
memcached:11211,b
A memcached DSN needs a host, a path, or "host[...]" in its query
logged: [[false,true]]
