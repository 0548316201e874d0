--TEST--
An item that is no envelope, or a damaged one, is a silent miss with a cause, and set replaces it
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();
$whole = serialize(['_dc_cache' => ['a', 'b'], '_dc_life_end' => time() + 7200, '_dc_cache_time' => 7200]);

$items = [
    'raw string' => ['text', 0],
    'raw integer' => ['5', 768],
    'other array' => [serialize(['a' => 1]), 1],
    'no life end' => [serialize(['_dc_cache' => 1, '_dc_cache_time' => 7200]), 1],
    'zero cache time' => [serialize(['_dc_cache' => 1, '_dc_life_end' => time() + 60, '_dc_cache_time' => 0]), 1],
    'empty' => ['', 1],
    'cut short' => [substr($whole, 0, -9), 1],
    'bad value' => [str_replace('s:1:"a"', 's:7:"a"', $whole), 1],
    'not zlib' => [$whole, 3],
    'an old node\'s Closure' => ['a:3:{s:9:"_dc_cache";s:12:"_dc_life_end";s:14:"_dc_cache_time";}', 1],
];
foreach ($items as $name => [$bytes, $flags]) {
    $client->set('k', $bytes, $flags);
    $answer = MC::get('k');
    $named = str_starts_with((string) MC::lastError(), 'Item "k" is damaged or foreign: ');
    show($name, $answer, $named, MC::set('k', 'new'), MC::get('k'), MC::lastError());
}
?>
--EXPECT--
raw string: false true true "new" null
raw integer: false true true "new" null
other array: false true true "new" null
no life end: false true true "new" null
zero cache time: false true true "new" null
empty: false true true "new" null
cut short: false true true "new" null
bad value: false true true "new" null
not zlib: false true true "new" null
an old node's Closure: false true true "new" null
