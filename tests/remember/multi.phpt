--TEST--
rememberMulti() builds what is lacking in one call, and answers in the order asked
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{attempt, show, unwanted};

require __DIR__ . '/../leases/Scene.inc';

function build(array $keys): array
{
    show('builds', $keys);
    return array_reverse(array_combine($keys, array_map(fn ($key) => "built $key", $keys)), true) + ['unasked' => 1];
}

Scene::everywhere(function (Scene $scene, Front $cache) {
    $cache->set('fresh', false);
    $scene->plantStale('stale');

    $keys = ['z', 'fresh', 7, 'stale', 'z', '8', 'a b'];
    show('first', $cache->rememberMulti($keys, 600, build(...)), $cache->get('unasked'));
    show('second', $cache->rememberMulti(array_reverse($keys), 600, unwanted(...)));
    show('no keys', $cache->rememberMulti([], 600, unwanted(...)));

    show('left out', $cache->rememberMulti(['gone', 'null'], 600, fn () => ['null' => null]), $scene->failures('gone'));
    show('null is cached', $cache->rememberMulti(['null'], 600, unwanted(...)));
    show('thrown', attempt(fn () => $cache->rememberMulti(['x', 'y'], 600, unwanted(...))), $scene->failures('x'), $scene->failures('y'));

    $overtaken = fn (array $keys) => $cache->set('m', 'set') ? array_fill_keys($keys, 'built') : [];
    show('fenced by key', $cache->rememberMulti(['m', 'n'], 600, $overtaken), $cache->getMulti(['m', 'n']));
});
?>
--EXPECT--
builds: ["z",7,"stale","8","a b"]
first: {"z":"built z","fresh":false,"7":"built 7","stale":"built stale","8":"built 8","a b":"built a b"} false
second: {"a b":"built a b","8":"built 8","z":"built z","stale":"built stale","7":"built 7","fresh":false}
no keys: []
left out: {"null":null} 1
null is cached: {"null":null}
thrown: "LogicException: The builder was called" 1 1
fenced by key: {"m":"built","n":"built"} {"m":"set","n":"built"}
