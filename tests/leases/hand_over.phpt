--TEST--
A waiter gets the result of the build that it waited for, and a caller that asks after an invalidation never does
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{show, total};

require __DIR__ . '/Scene.inc';

Scene::everywhere(function (Scene $scene, Front $cache) {
    [$builder, $waiter, $later] = $scene->workers(3)->all;
    $stage = function (string $key) use ($scene, $builder, $waiter) {
        $scene->building($key, worker: $builder);
        $scene->promised($key, $scene->waiting($key, worker: $waiter));
    };

    $stage('deleted');
    $cache->delete('deleted');
    show('a delete leaves the waiter waiting', $scene->polling($waiter)->hasResult());
    show('for the result', $builder->proceed('before')->result(), $waiter->result(), total('handed_over', $waiter));
    show('which is not stored', $cache->remember('deleted', 600, fn () => 'after'));

    $stage('expired');
    $cache->expire('expired');
    $builder->proceed('before')->result();
    show('expire', $waiter->result(), $cache->remember('expired', 600, fn () => 'after', stale: 0));

    $stage('strict');
    $cache->expire('strict');
    $scene->waiting('strict', ['stale' => 0], $later);
    $builder->proceed('before')->result();
    show('a caller that begins to wait after expire', $later->result());
    $waiter->result();

    $stage('again');
    $cache->delete('again');
    $scene->building('again', worker: $later);
    $builder->proceed('before')->result();
    show('a later caller builds at once, and holds no earlier one up', $waiter->result());
    show('and stores', $later->proceed('after')->result(), $cache->get('again'));

    $stage('set');
    $cache->set('set', 'newer');
    show('a fresh value ends the wait', $waiter->result(), $builder->proceed('before')->result(), $cache->get('set'));

    $stage('failed');
    $cache->delete('failed');
    $builder->proceed(Scene::THROW)->result();
    show('so does a voided build that fails', $waiter->result(), $cache->get('failed'));

    $scene->building('inner', worker: $builder);
    $waiter->begin('return $cache->remember("outer", 600, fn () => $cache->remember("inner", 600, fn () => "own"));');
    $scene->promised('inner', $waiter);
    $cache->delete('inner');
    $builder->proceed('before')->result();
    show('what is made from it is not fresh', $waiter->result(), $cache->remember('outer', 600, fn () => 'after', stale: 0));
});
?>
--EXPECT--
a delete leaves the waiter waiting: false
for the result: "before" "before" 1
which is not stored: "after"
expire: "before" "after"
a caller that begins to wait after expire: "waiter's"
a later caller builds at once, and holds no earlier one up: "before"
and stores: "after" "after"
a fresh value ends the wait: "newer" "before" "newer"
so does a voided build that fails: "waiter's" "waiter's"
what is made from it is not fresh: "before" "after"
