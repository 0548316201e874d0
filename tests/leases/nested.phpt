--TEST--
Nested calls never wait for their own process
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

Scene::everywhere(function (Scene $scene, Front $cache) {
    $nest = fn (string $outer, string $inner, array $options = []) => $cache->remember(
        $outer,
        600,
        fn () => [$cache->remember($inner, 600, fn () => 'inner', ...$options), $cache->get($inner)],
    );

    show('another key', $nest('a', 'b'), $cache->get('a'));
    show('the same key', $nest('c', 'c'), $cache->get('c'));

    $again = fn (string $key, array $options = []) => $cache->remember(
        $key,
        600,
        fn () => [$cache->remember($key, 600, fn () => 'inner', ...$options)],
    );
    $scene->plantStale('e');
    show('the same key, stale', $again('e'));
    $scene->plantStale('f');
    show('too stale for the inner call', $again('f', ['stale' => 0]));

    $other = $cache->makeFor($scene->server);
    show('through another object', $cache->remember('g', 600, fn () => $other->remember('g', 600, fn () => 'inner')));

    $inner = fn () => $cache->rememberMulti(['i', 'j'], 600, fn (array $keys) => array_fill_keys($keys, 'inner'));
    show('batches', $cache->rememberMulti(['h', 'i'], 600, fn () => ['h' => 'outer'] + $inner()), $cache->get('j'));
    show('waits', $cache->stats()['request']['waits']);
});
?>
--EXPECT--
another key: ["inner","inner"] ["inner","inner"]
the same key: ["inner",false] ["inner",false]
the same key, stale: ["old"]
too stale for the inner call: ["inner"]
through another object: "inner"
batches: {"h":"outer","i":"inner"} "inner"
waits: 0
