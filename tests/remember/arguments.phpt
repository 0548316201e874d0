--TEST--
Bad arguments throw with their name, and leave no lease
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{attempt, show, unwanted};

require __DIR__ . '/../leases/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    $good = [600, unwanted(...)];
    $refusal = fn (callable $call) => str_replace($cache->make()::class . '::', '', attempt($call));

    $bad = [
        'stale' => [-1],
        'lease' => [-1, 0, NAN, INF, 86401],
        'wait' => [-0.1, NAN, INF, 86401],
        'early' => [-1, NAN, -INF],
    ];
    foreach ($bad as $name => $values) {
        $call = fn ($value) => $refusal(fn () => $cache->remember('key', ...$good, ...[$name => $value]));
        echo implode("\n", array_unique(array_map($call, $values))), "\n";
    }
    echo $refusal(fn () => $cache->remember('key', 600, 'missing')), "\n";

    foreach (['', null, 1.5, ['nested']] as $key) {
        echo $refusal(fn () => $cache->rememberMulti(['key', $key], ...$good)), "\n";
    }
    show('round trips so far', $cache->stats()['request']['round_trips']);

    foreach ([null, 'text'] as $batch) {
        echo $refusal(fn () => $cache->rememberMulti(['a', 'b'], 600, fn () => $batch)), "\n";
    }
    echo $refusal(fn () => $cache->rememberMulti(['a', 'b'], 600, fn () => ['a' => fn () => 1, 'b' => 2])), "\n";
    show('items', $scene->item('key'), $scene->failures('a'), $scene->failures('b'));
    show('the keys can be built', $cache->rememberMulti(['a', 'b'], 600, fn (array $keys) => array_flip($keys)), $cache->getMulti(['a', 'b']));
});
?>
--EXPECTF--
ValueError: remember(): Argument #4 ($stale) must be greater than or equal to 0
ValueError: remember(): Argument #5 ($lease) must be greater than 0 and at most 86400
ValueError: remember(): Argument #6 ($wait) must be between 0 and 86400
ValueError: remember(): Argument #8 ($early) must be greater than or equal to 0
TypeError: remember(): Argument #3 ($build) must be a valid callback, %s
ValueError: rememberMulti(): Argument #1 ($keys) must not contain an empty key
TypeError: rememberMulti(): Argument #1 ($keys) must contain only strings and integers, null found
TypeError: rememberMulti(): Argument #1 ($keys) must contain only strings and integers, float found
TypeError: rememberMulti(): Argument #1 ($keys) must contain only strings and integers, array found
round trips so far: 0
TypeError: rememberMulti(): Argument #3 ($build) must return an array, null returned
TypeError: rememberMulti(): Argument #3 ($build) must return an array, string returned
Exception: Serialization of 'Closure' is not allowed
items: null 3 3
the keys can be built: {"a":0,"b":1} {"a":0,"b":1}
