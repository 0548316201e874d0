--TEST--
remember() builds once and caches any value, false and null too
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{show, tally, unwanted};

require __DIR__ . '/../leases/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    $values = [false, null, true, 0, 1.5, '', "\0\r\n", str_repeat('compressed ', 5000), [], ['a' => [1]], new ArrayObject([1])];
    foreach ($values as $n => $value) {
        $answers = [$cache->remember("key$n", 600, fn () => $value), $cache->remember("key$n", 600, unwanted(...)), $cache->get("key$n")];
        $same[] = array_map(serialize(...), $answers) === array_fill(0, 3, serialize($value));
    }
    show('built, cached, and there for get', tally($same));

    $cache->set('set', false);
    show('a false from set', $cache->remember('set', 600, unwanted(...)));

    $cache->set('count', 1);
    $cache->increment('count', 5);
    $cache->expire('count');
    show('a built count starts anew', $cache->remember('count', 600, fn () => 100), $cache->increment('count'));

    $client = $scene->server->client();
    $client->set($scene->name('foreign'), 'text');
    $scene->plant('broken', 1);
    $item = $scene->inspect('broken');
    $client->set($scene->name('broken'), str_replace('i:1;', 'x:1;', $item->bytes), $item->flags);
    foreach (['foreign', 'broken'] as $key) {
        show("a $key item is replaced", $cache->remember($key, 600, fn () => 'built'), $cache->get($key));
    }
});
?>
--EXPECT--
built, cached, and there for get: {"true":11}
a false from set: false
a built count starts anew: 100 101
a foreign item is replaced: "built" "built"
a broken item is replaced: "built" "built"
