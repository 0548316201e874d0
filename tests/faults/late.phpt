--TEST--
A reply that comes after the timeout is not taken for the next one
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\{showCall, withTimeout};

require __DIR__ . '/faults.inc';

$real = Memcached::start()->use();
MC::set('a', 'value of a');
MC::set('b', 'value of b');

$calls = [
    'get' => fn () => MC::get('a'),
    'getMulti' => fn () => MC::getMulti(['a', 'b']),
    'set' => fn () => MC::set('c', 'value of c'),
];
foreach ($calls as $name => $call) {
    $real->pause();
    showCall($name, withTimeout(0.05, $call));
    $real->resume();
    showCall('  next get', MC::get('b'));
    showCall('  next add', MC::add('b', 'x'));
}
?>
--EXPECT--
get: false - timed out
  next get: "value of b"
  next add: false
getMulti: [] - timed out
  next get: "value of b"
  next add: false
set: false - timed out
  next get: "value of b"
  next add: false
