--TEST--
A failed refresh spaces out retries while the old value is served, and never keeps anyone waiting
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{show, unwanted};

require __DIR__ . '/Scene.inc';

Scene::everywhere(function (Scene $scene, Front $cache) {
    $scene->plantStale('a');
    $builder = $scene->building('a');
    show('refresh', $builder->proceed(Scene::THROW)->result());
    show('during its lease', $cache->remember('a', 600, unwanted(...)));
    $scene->lapse('a');
    show('after it', $cache->remember('a', 600, fn () => 'new'));

    // The value has 100 s left, and the lease an hour.
    $scene->plantStale('b', fields: ['_dc_stale_end' => time() + 100]);
    $scene->building('b', worker: $builder)->proceed(Scene::THROW)->result();
    show('while the value lasts', $cache->remember('b', 600, unwanted(...)));
    $scene->age('b', 101);
    show('once it is gone', $cache->remember('b', 600, fn () => 'new', wait: 0), $cache->get('b'));

    $scene->plantStale('c');
    $scene->building('c', ['stale' => 0], $builder);
    $waiter = $scene->waiting('c', ['stale' => 0]);
    show('a reader that takes stale values', $cache->remember('c', 600, unwanted(...)));
    $builder->proceed(Scene::THROW)->result();
    show('one that does not', $waiter->result(), $cache->get('c'));
});
?>
--EXPECT--
refresh: "threw"
during its lease: "old"
after it: "new"
while the value lasts: "old"
once it is gone: "new" "new"
a reader that takes stale values: "old"
one that does not: "waiter's" "waiter's"
