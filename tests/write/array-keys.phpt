--TEST--
Arrays of keys go through the envelope too
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
$proxy = new Memcache_Proxy();

show('set', $proxy->set(['a' => 1, 'b c' => 2, 7 => 'seven']), MC::get('b c'));
show('get', $proxy->get([7, 'missing', 'b c', 'a', 'a', '']));
show('add', $proxy->add(['a' => 10, 'd' => 4]), $proxy->get(['a', 'd']));
show('increment', $proxy->increment(['a', 'b c', 'missing'], 5));
show('decrement', $proxy->decrement(['a']));
show('delete', $proxy->delete(['a', 'd']), $proxy->delete(['missing', 7]), $proxy->get(['a', 'd', 7]));
try {
    $proxy->get([['a']]);
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}
?>
--EXPECT--
set: true 2
get: {"7":"seven","b c":2,"a":1}
add: false {"a":1,"d":4}
increment: {"a":6,"b c":7,"missing":false}
decrement: {"a":5}
delete: true false []
Memcache_Proxy::get(): Argument #1 ($key) must not contain arrays
