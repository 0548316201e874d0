--TEST--
Many processes on a stale key: one builds, and the rest get the old value without waiting
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{show, tally};

require __DIR__ . '/Scene.inc';

Scene::everywhere(needsCas: true, test: function (Scene $scene, Front $cache) {
    $workers = $scene->workers(16);
    $stalings = [
        'aged' => fn (string $key) => $scene->plantStale($key),
        'expire()' => fn (string $key) => $cache->set($key, 'old') && $cache->expire($key),
    ];
    foreach ($stalings as $key => $makeStale) {
        $makeStale($key);
        $answers = $workers->run('return $cache->remember($key, 600, fn () => checkpoint("building"));', ['key' => $key]);
        $builder = $workers->all[array_search('building', $answers, true)];
        show($key, tally($answers), $builder->proceed('new')->result(), $cache->get($key));
    }
});
?>
--EXPECT--
aged: {"building":1,"old":15} "new" "new"
expire(): {"building":1,"old":15} "new" "new"
