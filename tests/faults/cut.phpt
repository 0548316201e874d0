--TEST--
A reply that is cut at any byte gives a failure or, from a new connection, the whole value
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\{connectMemcache, showCall, withTimeout};

require __DIR__ . '/faults.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
$raw = connectMemcache($server->host, $server->port);
$raw->set(['a' => "one\r\nEND\r\n", 'b' => 'two']);
$whole = strlen($real->client()->request("get a b\r\n"));

$outcomes = [];
for ($length = 0; $length < $whole; $length++) {
    foreach (['once' => 1, 'twice' => 2] as $name => $times) {
        $server->on('/^gets? a/', Fault::cut($length), $times);
        $outcomes["cut $name: " . json_encode([$raw->get(['a', 'b']), $raw->lastError() !== null])] = true;
        $outcomes['next: ' . json_encode($raw->get('b'))] = true;
    }
}
echo implode("\n", array_keys($outcomes)), "\n";

MC::set('large', $large = str_repeat('0123456789', 1500));
$server->on('/^gets? large/', Fault::cut(9000), 2);
showCall('cut in a large value', MC::get('large'));
var_dump(MC::get('large') === $large);

$server->on('/^gets? large/', Fault::cut(9000, thenHang: true));
showCall('stalled in a large value', withTimeout(0.2, fn () => MC::get('large')));
$server->heal();
var_dump(MC::get('large') === $large);
?>
--EXPECT--
cut once: [{"a":"one\r\nEND\r\n","b":"two"},false]
next: "two"
cut twice: [[],true]
cut in a large value: false - connection lost
bool(true)
stalled in a large value: false - timed out
bool(true)
