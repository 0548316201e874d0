--TEST--
A cold key whose shape the host knows to be slow is not hedged before twice that time, however crowded the pool
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm', 'titles');
?>
--FILE--
<?php
use McProxy\Tests\{Front, Runner, Scene};

use function McProxy\Tests\{now, show, total};

require __DIR__ . '/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    ini_set('mcproxy.hedge', '0.01');
    $scene->ageMarker();
    $pool = $scene->pool(3);
    $builder = $scene->worker();
    $wait = fn (string $key) => array_map(fn (Runner $worker) => $worker->begin(
        'return $cache->remember($key, 600, fn () => "hedged");',
        ['cache' => $cache, 'key' => $key],
    ), $pool);
    $results = fn () => array_unique(array_map(fn (Runner $worker) => $worker->result(), $pool));

    // The host learns from its own builds. A busy machine can only make the hedge later.
    $pool[0]->run('$cache->remember("list:1", 600, fn () => usleep(150_000) ?? 1);', compact('cache'));
    $start = now();
    $scene->building('list:22', worker: $builder);
    $wait('list:22');
    show('after a build of its own', $results(), now() - $start > 0.29);
    $builder->proceed('late')->result();

    // It also learns from a build that it has waited for.
    $scene->building('report:1:9f86d081', worker: $builder);
    $scene->waiting('report:1:9f86d081', ['lease' => 3600], $pool[0]);
    $scene->plant('report:1:9f86d081', 'slow', fields: ['_dc_cost' => 200]);
    $pool[0]->result();
    $builder->proceed('late')->result();

    $before = total('hedges', ...$pool);
    $scene->building('report:23:0c4e7ab5', worker: $builder);
    $scene->age('report:23:0c4e7ab5', 300);
    $wait('report:23:0c4e7ab5');
    usleep(200_000);
    $builder->proceed('built once')->result();
    show('the same shape', $results(), total('hedges', ...$pool) - $before);

    foreach (['report:4:77aa01fe' => 500, 'summary:23:0c4e7ab5' => 0] as $key => $age) {
        $scene->building($key, worker: $builder);
        $scene->age($key, $age);
        $wait($key);
        show($age ? 'past twice its cost' : 'another shape', $results());
        $builder->proceed('late')->result();
    }
});
?>
--EXPECT--
after a build of its own: ["hedged"] true
the same shape: ["built once"] 0
past twice its cost: ["hedged"]
another shape: ["hedged"]
