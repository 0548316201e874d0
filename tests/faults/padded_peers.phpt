--TEST--
twemproxy passes a write that was padded against the stall, and pecl/memcache reads it; the old padding flag is read
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Twemproxy, Worker};

use function McProxy\Tests\{connectMemcache, showCall};

require __DIR__ . '/faults.inc';

$real = Memcached::start();
$proxy = Twemproxy::before($real);
$raw = connectMemcache($proxy->host, $proxy->port);
$oldNode = new Worker(Php::oldNode());

foreach (['k', str_repeat('k', 250)] as $key) {
    $value = str_repeat('v', 8196 - strlen("set $key 0 0 8000\r\n\r\n"));
    showCall('set', $raw->set($key, $value), $raw);
    echo "flags {$real->client()->get($key)->flags}\n";
    var_dump($value === $oldNode->run(
        'return McProxy\Tests\connectMemcache("127.0.0.1", $port)->get($key);',
        ['key' => $key, 'port' => $real->port],
    ));
}

$real->client()->set('old', 'value', 0x8000);
showCall('flag 0x8000', [$raw->get('old', $flags), $flags], $raw);
?>
--EXPECT--
set: true
flags 0
bool(true)
set: true
flags 0
bool(true)
flag 0x8000: ["value",0]
