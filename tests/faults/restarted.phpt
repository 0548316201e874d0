--TEST--
The first call after a restart succeeds
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\{connectMemcache, now, showCall, sleepUntil};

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

// A bare incr cannot be repeated, so a connection that has lain idle is tried first.
$server->restart();
$server->client()->set('n', '1', 768);
sleepUntil(now() + 2);
showCall('incr after a pause', $raw->increment('n'), $raw);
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
incr after a pause: 2
array(0) {
}
