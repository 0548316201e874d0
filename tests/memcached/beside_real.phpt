--TEST--
A real extension keeps its name, in either order of loading, and one warning says so
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcached', 'memcache');
?>
--FILE--
<?php

use McProxy\Tests\Php;

require __DIR__ . '/../support/bootstrap.inc';

$code = 'echo is_a(McProxy\Memcached::class, "Memcached", true) ? "ours" : "theirs", " ",
    (new McProxy\Memcached())::class, " ", (new Memcache()) instanceof McProxy\Memcache ? "ours" : "theirs", "\n";';
$real = ['igbinary', 'msgpack', 'memcached', 'memcache'];
foreach ([[...$real, 'mcproxy'], ['mcproxy', ...$real]] as $order) {
    echo preg_replace('/\n+/', "\n", (new Php($order, ['mcproxy.provides' => 'memcached, memcache']))->run($code));
}
?>
--EXPECT--
Warning: mcproxy.provides names memcached, but that extension is loaded, so mcproxy does nothing for its callers in Unknown on line 0
Warning: mcproxy.provides names memcache, but that extension is loaded, so mcproxy does nothing for its callers in Unknown on line 0
theirs McProxy\Memcached theirs

Warning: mcproxy.provides names memcached, but that extension is loaded, so mcproxy does nothing for its callers in Unknown on line 0
Warning: mcproxy.provides names memcache, but that extension is loaded, so mcproxy does nothing for its callers in Unknown on line 0
theirs McProxy\Memcached theirs
