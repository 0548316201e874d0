--TEST--
A server that wants SASL, or has no connections left, is named as such and logged
--FILE--
<?php
use McProxy\Tests\{Memcached, Sandbox};

use function McProxy\Tests\{showCall, waitFor, withTimeout};

require __DIR__ . '/faults.inc';

$configuration = Sandbox::directory('sasl');
file_put_contents("$configuration/memcached.conf", "mech_list: plain\n");
putenv("SASL_CONF_PATH=$configuration");

// It waits for the rest of a request that is shorter than a binary header, and hangs up on a longer one.
// The question that finds the cause gets a tenth of the timeout.
Memcached::start('-S')->use();
showCall('short request', withTimeout(3, fn () => MC::get('a')));
showCall('again', MC::get('a'));
Memcached::onSocket('-S')->use();
showCall('long request', MC::set('a', 'x'));

// A server that is full says so in the clear.
putenv('MCPROXY_TLS');
$server = Memcached::start('-c', '40')->use();
// The connection that saw it start must be gone, or its place could come free later.
waitFor('one connection', fn () => $server->client()->stats()['total_connections'] >= 2
    && $server->client()->stats()['curr_connections'] === 1);
$hold = fn () => array_map(fn () => stream_socket_client($server->uri()), range(1, 40));
$held = $hold();
// It goes by the numbers of its descriptors, and one may have been in use for a moment, so it is filled again.
waitFor('a refusal', fn () => $server->client()->stats()['rejected_connections'] > 0);
usleep(200000);
$held = [...$held, ...$hold()];
showCall('full', MC::get('a'));
showCall('again', MC::set('a', 'x'));
$held = [];
showCall('room again', waitFor('a connection', fn () => MC::set('a', 'x')));
echo implode("\n", $log->lines());
?>
--EXPECTF--
short request: false - the server wants SASL (memcached -S): set mcproxy.login = sasl, with a user name and password
again: false - the server wants SASL (memcached -S): set mcproxy.login = sasl, with a user name and password
long request: false - the server wants SASL (memcached -S): set mcproxy.login = sasl, with a user name and password
full: false - the server has too many open connections (memcached -c)
again: false - the server has too many open connections (memcached -c)
room again: true
mcproxy: %s is unavailable: the server wants SASL (memcached -S): set mcproxy.login = sasl, with a user name and password
mcproxy: %s is unavailable: the server wants SASL (memcached -S): set mcproxy.login = sasl, with a user name and password
mcproxy: %s is unavailable: the server has too many open connections (memcached -c)
mcproxy: %s is back after %f s. Keys whose writes it missed: 1
