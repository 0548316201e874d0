--TEST--
getMultiple() gives an array, or with stringKeys keeps each key a string
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('symfony');
?>
--FILE--
<?php

use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

require __DIR__ . '/autoload.inc';

Memcached::start()->use();
foreach ([false, true] as $stringKeys) {
    $cache = new McProxy\Adapter\SimpleCache(new McProxy\Cache(), stringKeys: $stringKeys);
    $cache->set('7', 'seven');
    $values = $cache->getMultiple(['7', 'none'], 'default');
    foreach ($values as $key => $value) {
        show(get_debug_type($values), $key, $value, $values[$key]);
    }
}
?>
--EXPECT--
array: 7 "seven" "seven"
array: "none" "default" "default"
McProxy\Adapter\Values: "7" "seven" "seven"
McProxy\Adapter\Values: "none" "default" "default"
