--TEST--
Many processes on a stale key: one builds, and the rest get the old value without waiting
--FILE--
<?php
use McProxy\Tests\{Scene, Workers};

use function McProxy\Tests\{show, tally};

require __DIR__ . '/Scene.inc';

Scene::everywhere(needsCas: true, test: function (Scene $scene) {
    $workers = new Workers(16);
    $stalings = [
        'aged' => fn (string $key) => $scene->plantStale($key),
        'expire()' => fn (string $key) => MC::set($key, 'old') && MC::expire($key),
    ];
    foreach ($stalings as $key => $makeStale) {
        $makeStale($key);
        $answers = $workers->run('return MC::remember($key, 600, fn () => checkpoint("building"));', ['key' => $key]);
        $builder = $workers->all[array_search('building', $answers, true)];
        show($key, tally($answers), $builder->proceed('new')->result(), MC::get($key));
    }
    $workers->close();
});
?>
--EXPECT--
aged: {"building":1,"old":15} "new" "new"
expire(): {"building":1,"old":15} "new" "new"
