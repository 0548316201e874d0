--TEST--
A batch that must read its keys first gets through more old values than memory_limit has room for
--INI--
memory_limit=16M
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', patience() . 's');
Memcached::start()->use();
$keys = array_map(fn (int $number) => "large:$number", range(1, 60));
$large = random_bytes(400000);
foreach ($keys as $key) {
    MC::set($key, $large, false, 600);
}
$small = array_fill_keys($keys, 7);

show('add', MC::add($small, null), MC::get($keys[59]) === $large);
show('replace', (new \Memcache_Proxy())->replace($small, null), MC::getMulti($keys) === $small);
?>
--EXPECT--
add: false true
replace: true true
