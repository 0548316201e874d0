--TEST--
A value too large for the server or for mcproxy.max_value_size is refused by name
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\showCall;

require __DIR__ . '/faults.inc';

Memcached::start()->use();
$large = random_bytes(1100000);

MC::set('a', 'old');
showCall('set', MC::set('a', $large));
showCall('the old value is gone', MC::get('a'));

MC::set('a', 'old');
MC::expire('a');
showCall('add', MC::add('a', $large));
showCall('remember', MC::remember('a', 60, fn () => $large) === $large);
showCall('the old value stays', MC::get('a'));

showCall('remember, cold', MC::remember('cold', 60, fn () => $large) === $large);
showCall('its lease is released', [MC::remember('cold', 60, fn () => 'small'), MC::stats()['request']['waits']]);

ini_set('mcproxy.max_value_size', '1K');
showCall('past max_value_size', MC::set('a', str_repeat('x', 2000)));
showCall('the old value is gone', MC::get('a'));
var_dump($log->lines());
?>
--EXPECT--
set: false - the value is too large for the server
the old value is gone: false
add: false - the value is too large for the server
remember: true - the value is too large for the server
the old value stays: "old"
remember, cold: true - the value is too large for the server
its lease is released: ["small",0]
past max_value_size: false - The value for "a" is too large: 2094 bytes, where mcproxy.max_value_size is 1024
the old value is gone: false
array(1) {
  [0]=>
  string(90) "mcproxy: Key sha256:ca978112ca1b is failing: its value is too large, or the server is full"
}
