--TEST--
Bad arguments throw with their name, and leave no lease
--FILE--
<?php
use McProxy\Tests\Scene;

use function McProxy\Tests\{attempt, show, unwanted};

require __DIR__ . '/../leases/Scene.inc';

$scene = Scene::direct();
$good = ['timeout' => 600, 'build' => unwanted(...)];

$bad = [
    'timeout' => [-1],
    'stale' => [-1],
    'lease' => [-1, 0, NAN, INF, 86401],
    'wait' => [-0.1, NAN, INF, 86401],
    'early' => [-1, NAN, -INF],
];
foreach ($bad as $name => $values) {
    $call = fn ($value) => attempt(fn () => MC::remember('key', ...[$name => $value] + $good));
    echo implode("\n", array_unique(array_map($call, $values))), "\n";
}
echo attempt(fn () => MC::remember('key', NAN, unwanted(...))), "\n";
echo attempt(fn () => MC::remember('', ...$good)), "\n";
echo attempt(fn () => MC::remember('key', 600, 'missing')), "\n";
echo attempt(fn () => (new Memcache_Proxy())->rememberMulti(['key'], ...['wait' => -1] + $good)), "\n";

foreach (['', null, 1.5, ['nested']] as $key) {
    echo attempt(fn () => MC::rememberMulti(['key', $key], ...$good)), "\n";
}
show('round trips so far', MC::stats()['request']['round_trips']);

foreach ([null, 'text'] as $batch) {
    echo attempt(fn () => MC::rememberMulti(['a', 'b'], 600, fn () => $batch)), "\n";
}
echo attempt(fn () => MC::rememberMulti(['a', 'b'], 600, fn () => ['a' => fn () => 1, 'b' => 2])), "\n";
show('items', $scene->item('key'), $scene->failures('a'), $scene->failures('b'));
show('the keys can be built', MC::rememberMulti(['a', 'b'], 600, array_flip(...)), MC::getMulti(['a', 'b']));
?>
--EXPECTF--
ValueError: MC::remember(): Argument #2 ($timeout) must be greater than or equal to 0
ValueError: MC::remember(): Argument #4 ($stale) must be greater than or equal to 0
ValueError: MC::remember(): Argument #5 ($lease) must be greater than 0 and at most 86400
ValueError: MC::remember(): Argument #6 ($wait) must be between 0 and 86400
ValueError: MC::remember(): Argument #8 ($early) must be greater than or equal to 0
TypeError: MC::remember(): Argument #2 ($timeout) must be of type int, float given
ValueError: MC::remember(): Argument #1 ($key) must be a non-empty string
TypeError: MC::remember(): Argument #3 ($build) must be a valid callback, %s
ValueError: Memcache_Proxy::rememberMulti(): Argument #6 ($wait) must be between 0 and 86400
ValueError: MC::rememberMulti(): Argument #1 ($keys) must not contain an empty key
TypeError: MC::rememberMulti(): Argument #1 ($keys) must contain only strings and integers, null found
TypeError: MC::rememberMulti(): Argument #1 ($keys) must contain only strings and integers, float found
TypeError: MC::rememberMulti(): Argument #1 ($keys) must contain only strings and integers, array found
round trips so far: 0
TypeError: MC::rememberMulti(): Argument #3 ($build) must return an array, null returned
TypeError: MC::rememberMulti(): Argument #3 ($build) must return an array, string returned
Exception: Serialization of 'Closure' is not allowed
items: null 2 2
the keys can be built: {"a":0,"b":1} {"a":0,"b":1}
