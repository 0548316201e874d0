--TEST--
A bad reply to a write is a failure: no false lease, no false count, no replies out of step
--DESCRIPTION--
Without the host store, which would stand in for the server and delete the keys of failed writes. See tests/host.
--INI--
mcproxy.local_size=0
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\{connectMemcache, showCall};

require __DIR__ . '/faults.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
$raw = connectMemcache($server->host, $server->port);
$raw->set('mine', 5);
$raw->set('other', 700);
MC::set('b', 'value of b');

$faults = [
    'ERROR' => Fault::reply("ERROR\r\nSTORED\r\n"),
    'CLIENT_ERROR' => Fault::reply("CLIENT_ERROR bad data chunk\r\nERROR\r\n"),
    'SERVER_ERROR' => Fault::reply("SERVER_ERROR backend is down\r\n"),
    'garbage' => Fault::reply("what?\r\n"),
];
$calls = [
    'set' => fn () => MC::set('a', 'x'),
    'add' => fn () => MC::add('a', 'x'),
    'delete' => fn () => MC::delete('b'),
    'incr' => fn () => $raw->increment('mine'),
];
foreach ($faults as $name => $fault) {
    $server->on('/^add cold /', $fault);
    showCall($name, MC::remember('cold', 60, fn () => 'built'));

    foreach ($calls as $command => $call) {
        $server->on("/^$command /", $fault);
        if ($call() !== false || ($command === 'incr' ? $raw->lastError() : MC::lastError()) === null) {
            echo "$command did not fail\n";
        }
        if (MC::get('b') !== 'value of b') {
            echo "The read after $command went wrong\n";
        }
    }
    $real->client()->plant('stale', 'old', age: 90);
    $server->on('/^cas stale /', $fault);
    MC::get('stale');
}
echo MC::stats()['request']['leases_won'], " leases won\n";
var_dump($real->client()->get('cold'));

$server->on('/^delete b/', Fault::reply("VALUE b 0 1\r\nx\r\nEND\r\n"));
showCall('a value for a delete', MC::delete('b'));
// A probe has a short timeout, which a busy machine can miss.
showCall('next', McProxy\Tests\waitFor('the server', fn () => MC::get('b')));

showCall('one count', $raw->increment('other'), $raw);
$server->on('/^incr /', Fault::reply("OK\r\n"));
showCall('OK for the next', $raw->increment('mine'), $raw);
showCall('and again', $raw->increment('mine'), $raw);
?>
--EXPECT--
ERROR: "built" - the server answered ERROR, as to a command that it does not know
CLIENT_ERROR: "built" - bad data chunk
SERVER_ERROR: "built" - SERVER ERROR, backend is down
garbage: "built" - unexpected reply
0 leases won
NULL
a value for a delete: false - unexpected reply
next: "value of b"
one count: 701
OK for the next: false - unexpected reply
and again: 6
