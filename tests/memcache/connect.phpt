--TEST--
connect() is true once connected, and asks the server nothing
--FILE--
<?php
use McProxy\Tests\{Memcached, Relay};

use function McProxy\Tests\show;

require __DIR__ . '/../faults/faults.inc';

$server = Memcached::start();
$connect = fn ($to) => @(new Memcache())->connect($to->host, $to->port, 0.2);

$relay = Relay::before(Memcached::start());
show('Round trips', $relay->tripsOf(fn () => $connect($relay) && $connect($relay)));

$before = $server->client()->stats()['total_connections'];
for ($i = 0; $i < 5; $i++) {
    memcache_connect($server->host, $server->port)->get('a');
}
show('Connections', $server->client()->stats()['total_connections'] - $before);

$server->pause();
show('Stalled', $connect($server), memcache_connect($server->host, $server->port, 0.2)->get('a'), $connect($server));
$server->resume();

$other = Memcached::start();
show('Up', $connect($other));
$other->stop();
show('Stopped', $connect($other));
$other->restart();
show('Back', $connect($other));
?>
--EXPECT--
Round trips: 0
Connections: 1
Stalled: true false true
Up: true
Stopped: false
Back: true
