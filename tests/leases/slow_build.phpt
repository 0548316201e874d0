--TEST--
A build that is always slower than its lease still lands
--FILE--
<?php
use McProxy\Tests\{Front, Scene, Worker};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/Scene.inc';

Scene::everywhere(function (Scene $scene, Front $cache) {
    $workers = [$scene->worker(), $scene->worker(), $scene->worker()];
    $scene->plantStale('stale');

    foreach (['missing', 'stale'] as $key) {
        foreach ($workers as $worker) {
            $scene->building($key, ['lease' => 0.01], $worker);
            $end = $scene->item($key)['_dc_lease_end'];
            waitFor('the lease to lapse', fn () => microtime(true) > $end);
        }
        $answers = array_map(fn (int $n) => $workers[$n]->proceed("build $n")->result(), [0, 1, 2]);
        show($key, $answers, $cache->get($key));
    }
    show('fenced', array_map(fn (Worker $w) => $w->run('return $cache->stats()["request"]["fenced_writes"];'), $workers));
});

Scene::forBoth(function (Scene $scene, Front $cache) {
    $ttl = fn (string $key) => $scene->inspect($key)->ttl;
    $scene->plant('dying', 'old', timeout: 30, age: 59);

    show('a placeholder outlasts a 1 s lease by minutes', $cache->remember('a', 1, fn () => $ttl('a') > 500, lease: 1));
    show('so does a claimed value', $cache->remember('dying', 1, fn () => $ttl('dying') > 500, lease: 1));
    show('a long lease is outlasted tenfold', $cache->remember('b', 1, fn () => $ttl('b') > 10000, lease: 1000));
});
?>
--EXPECT--
missing: ["build 0","build 1","build 2"] "build 0"
stale: ["build 0","build 1","build 2"] "build 0"
fenced: [0,2,2]
a placeholder outlasts a 1 s lease by minutes: true
so does a claimed value: true
a long lease is outlasted tenfold: true
