--TEST--
A script that requires its own class file runs on the native classes, and keeps the rest of that file
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->useByConstants();

show('required', require __DIR__ . '/site.inc', BEFORE_THE_CLASSES);
show('native', ...array_map(fn ($class) => (new ReflectionClass($class))->isInternal(), ['MC', 'Memcache_Proxy', 'memcachedb', 'SiteCache']));
show('working', MC::set('page:home', 'text'), SiteCache::page('home'));
?>
--EXPECT--
required: "the end of the file" "kept"
native: true true true false
working: true "text"
