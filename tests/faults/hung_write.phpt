--TEST--
A server that has stopped reading, or stopped accepting, times out too
--FILE--
<?php
use McProxy\Tests\{Memcached, Sandbox};

use function McProxy\Tests\{showCall, withTimeout};

require __DIR__ . '/faults.inc';

$server = Memcached::start('-I', '32m', '-m', '128')->use();
ini_set('memcache.compress_threshold', '0');
MC::set('a', 'value of a');

$server->pause();
showCall('a value that fills the socket', withTimeout(0.1, fn () => MC::set('large', str_repeat('x', 16 << 20))));
$server->resume();
showCall('next', MC::get('a'));
showCall('the half-sent value', MC::get('large'));

// Nobody accepts, and the queue is full.
$address = '127.0.0.1:' . Sandbox::port();
$flags = STREAM_SERVER_BIND | STREAM_SERVER_LISTEN;
$listener = stream_socket_server("tcp://$address", $code, $message, $flags, stream_context_create(['socket' => ['backlog' => 0]]));
$queued = stream_socket_client("tcp://$address");
ini_set('mcproxy.servers', $address);
ini_set('mcproxy.timeout', '0.1');
showCall('connect', MC::get('a'));
showCall('again', MC::set('a', 'x'));
showCall('a call that can build', MC::remember('a', 60, fn () => 'built'));
?>
--EXPECT--
a value that fills the socket: false - timed out
next: "value of a"
the half-sent value: false
connect: false - timed out
again: false - timed out
a call that can build: "built" - timed out (not tried again yet)
