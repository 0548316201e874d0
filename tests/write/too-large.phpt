--TEST--
A set that is refused for its size leaves no outdated value, and a refused replace changes nothing
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
ini_set('memcache.compress_threshold', '0');
$proxy = new Memcache_Proxy();
$large = str_repeat('x', 1100000);

foreach (['64M', '1K'] as $limit) {
    ini_set('mcproxy.max_value_size', $limit);
    $proxy->set('k', 'old');
    show("replace under $limit", $proxy->replace('k', $large), $proxy->get('k'));
    show("set under $limit", $proxy->set('k', $large), str_contains($proxy->lastError(), 'too large'), $proxy->get('k'));
}
?>
--EXPECT--
replace under 64M: false "old"
set under 64M: false true false
replace under 1K: false "old"
set under 1K: false true false
