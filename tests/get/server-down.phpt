--TEST--
With the server down every call answers false and names the cause, and one line is logged
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached, Sandbox};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$log = ErrorLog::capture();
ini_set('mcproxy.servers', '127.0.0.1:' . Sandbox::port());
set_error_handler(fn (int $level, string $message) => throw new ErrorException($message));

show('before any call', MC::lastError());
$calls = ['get' => [], 'set' => ['v'], 'add' => [1], 'delete' => [], 'increment' => [], 'decrement' => [], 'expire' => []];
foreach ($calls as $method => $arguments) {
    show($method, MC::$method('k', ...$arguments), (bool) preg_match('/127\.0\.0\.1:\d+.*refused/i', MC::lastError()));
}
show('getMulti', MC::getMulti(['a', 'b']));
show('lines logged', count($log->lines()));

restore_error_handler();
Memcached::start()->use();
show('a miss is no failure', MC::get('k'), MC::lastError());
?>
--EXPECT--
before any call: null
get: false true
set: false true
add: false true
delete: false true
increment: false true
decrement: false true
expire: false true
getMulti: []
lines logged: 1
a miss is no failure: false null
