--TEST--
The first call after a restart succeeds
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\{connectMemcache, showCall};

require __DIR__ . '/faults.inc';

$server = Memcached::start()->use();
$raw = connectMemcache($server->host, $server->port);

$calls = [
    'get' => fn () => MC::get('a'),
    'getMulti' => fn () => MC::getMulti(['a', 'b']),
    'set' => fn () => MC::set('a', 'new'),
    'add' => fn () => MC::add('b', 'new'),
    'delete' => fn () => MC::delete('a'),
    'increment' => fn () => MC::increment('n'),
    'remember' => fn () => [MC::remember('b', 60, fn () => 'built'), MC::get('b')],
];
foreach ($calls as $name => $call) {
    $server->restart();
    $server->client()->plant('a', 'planted');
    $server->client()->plant('n', 1);
    showCall($name, $call());
}

// A write is never repeated, so its connection is checked first.
$raw->get('n');
$server->restart();
$server->client()->set('n', '1', 768);
showCall('a bare incr', $raw->increment('n'), $raw);
var_dump($log->lines());
?>
--EXPECT--
get: "planted"
getMulti: {"a":"planted"}
set: true
add: true
delete: true
increment: 2
remember: ["built","built"]
a bare incr: 2
array(0) {
}
