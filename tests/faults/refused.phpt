--TEST--
A refused connection fails each call with its cause, is logged once, and is tried again after a tenth of a second
--DESCRIPTION--
Without the host store, which would stand in for the server and delete the keys of failed writes. See tests/host.
--INI--
mcproxy.local_size=0
--FILE--
<?php
use McProxy\Tests\{Memcached, Sandbox};

use function McProxy\Tests\{now, show, showCall, waitFor};

require __DIR__ . '/faults.inc';

set_error_handler(fn (int $level, string $message) => error_reporting() & $level && print("Handler: $message\n"));
$server = Memcached::start()->use();
$server->stop();

showCall('get', MC::get('a'));
showCall('getMulti', MC::getMulti(['a', 'b']));
showCall('set', MC::set('a', 'x'));
showCall('add', MC::add('a', 'x'));
showCall('delete', MC::delete('a'));
showCall('increment', MC::increment('a'));
showCall('expire', MC::expire('a'));
showCall('remember', MC::remember('a', 60, fn () => 'built'));
showCall('rememberMulti', MC::rememberMulti(['a', 'b'], 60, fn (array $keys) => array_fill_keys($keys, 'built')));
var_dump(str_starts_with(MC::lastError(), $server->address()), MC::stats()['request']['leases_won']);
echo str_replace($server->address(), 'server', implode("\n", $log->lines())), "\n";

$server->restart();
showCall('set when it is back', MC::set('a', 'x'));
showCall('get', MC::get('a'));

$server->stop();
MC::get('a');
MC::get('a');
echo count(preg_grep('/is unavailable/', $log->lines())), " line for the second outage\n";

$other = Memcached::onSocket();
ini_set('mcproxy.servers', $path = Sandbox::path('absent.sock'));
$start = now();
showCall('no such socket', MC::get('a'));
symlink(substr($other->uri(), strlen('unix://')), $path);
waitFor('the next try', fn () => MC::set('a', 'x'));
show('it came after the pause', now() - $start >= 0.1);
?>
--EXPECT--
get: false - connection refused
getMulti: [] - connection refused
set: false - connection refused
add: false - connection refused
delete: false - connection refused
increment: false - connection refused
expire: false - connection refused
remember: "built" - connection refused
rememberMulti: {"a":"built","b":"built"} - connection refused
bool(true)
int(0)
mcproxy: server is unavailable: connection refused
set when it is back: true
get: "x"
1 line for the second outage
no such socket: false - No such file or directory
it came after the pause: true
