--TEST--
Nested calls never wait for their own process
--FILE--
<?php
use McProxy\Tests\Scene;

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

Scene::everywhere(function (Scene $scene) {
    $nest = fn (string $outer, string $inner, array $options = []) => MC::remember(
        $outer,
        600,
        fn () => [MC::remember($inner, 600, fn () => 'inner', ...$options), MC::get($inner)],
    );

    show('another key', $nest('a', 'b'), MC::get('a'));
    show('the same key', $nest('c', 'c'), MC::get('c'));
    show('another spelling of it', $nest('d d', 'd_d'), MC::get('d_d'));

    $scene->plantStale('e');
    show('the same key, stale', $nest('e', 'e'));
    $scene->plantStale('f');
    show('too stale for the inner call', $nest('f', 'f', ['stale' => 0]));

    $proxy = new Memcache_Proxy();
    $proxy->addServer($scene->server->host, $scene->server->port);
    show('through another object', MC::remember('g', 600, fn () => $proxy->remember('g', 600, fn () => 'inner')));

    $inner = fn () => MC::rememberMulti(['i', 'j'], 600, fn (array $keys) => array_fill_keys($keys, 'inner'));
    show('batches', MC::rememberMulti(['h', 'i'], 600, fn () => ['h' => 'outer'] + $inner()), MC::get('j'));

    $scene->plantStale('k');
    show('after get', MC::get('k'), MC::remember('k', 600, fn () => 'new', stale: 0), MC::get('k'));
});
show('waits', MC::stats()['request']['waits']);
?>
--EXPECT--
another key: ["inner","inner"] ["inner","inner"]
the same key: ["inner",false] ["inner",false]
another spelling of it: ["inner",false] ["inner",false]
the same key, stale: ["old","old"]
too stale for the inner call: ["inner","old"]
through another object: "inner"
batches: {"h":"outer","i":"inner"} "inner"
after get: false "new" "new"
waits: 0
