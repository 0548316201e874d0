--TEST--
mcproxy.provides gives the names that programs look for, and none unless it is asked to
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\Php;

require __DIR__ . '/../support/bootstrap.inc';

$code = <<<'PHP'
    ob_start();
    phpinfo(INFO_MODULES);
    preg_match('/save handlers => (.*)/', ob_get_clean(), $handlers);
    echo json_encode([
        phpversion('memcached'),
        phpversion('memcache'),
        class_exists('Memcached') ? (new ReflectionClass('Memcached'))->getMethod('quit')->class : false,
        class_exists('MemcachedException'),
        (new McProxy\Memcached())::class,
        ini_get('memcached.sess_prefix'),
        ini_get('memcache.lock_timeout'),
        MEMCACHE_HAVE_SESSION,
        trim($handlers[1]),
    ], JSON_UNESCAPED_SLASHES), "\n";
    PHP;
foreach (['', 'memcached', ' Memcache ', 'memcache,MEMCACHED', 'redis'] as $names) {
    echo (new Php(ini: ['mcproxy.provides' => $names]))->run($code);
}
?>
--EXPECTF--
[false,false,false,false,"McProxy\\Memcached",false,false,0,"files user"]
["3.3.0",false,"Memcached",true,"Memcached","memc.sess.key.",false,0,"files user memcached"]
[false,"8.2",false,false,"McProxy\\Memcached",false,"15",1,"files user memcache"]
["3.3.0","8.2","Memcached",true,"Memcached","memc.sess.key.","15",1,"files user memcached memcache"]
%AWarning: mcproxy.provides must be empty, or a list of memcached and memcache, "redis" given in Unknown on line 0
[false,false,false,false,"McProxy\\Memcached",false,false,0,"files user"]
