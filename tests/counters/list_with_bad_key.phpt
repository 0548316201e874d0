--TEST--
The keys before one that throws are stepped all the same, and the exception arrives
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
MC::set(['a' => 1, 'b' => '1', 'c' => 1.0], null);

try {
    MC::increment(['a', 'b', 'c', []]);
} catch (\TypeError) {
    show('stepped', MC::getMulti(['a', 'b', 'c']));
}
?>
--EXPECT--
stepped: {"a":2,"b":2,"c":2}
