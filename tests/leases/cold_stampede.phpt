--TEST--
32 processes on a missing key: one builds, and all get its value
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{show, tally};

require __DIR__ . '/Scene.inc';

Scene::everywhere(function (Scene $scene, Front $cache) {
    $workers = $scene->workers(32);
    $rounds = [];
    for ($round = 0; $round < 5; $round++) {
        $results = $workers->run(<<<'PHP'
            $built = false;
            $value = $cache->remember("page$round", 600, function () use (&$built, $id) {
                $built = true;
                usleep(30000);
                return "by $id";
            });
            return ['built' => $built, 'value' => $value];
            PHP, ['round' => $round]);
        $builders = array_keys(array_column($results, 'built'), true);
        $right = array_keys(array_column($results, 'value'), "by $builders[0]");
        $rounds[] = count($builders) . ' build, ' . count($right) . ' right';
    }
    show('rounds', tally($rounds));
});
?>
--EXPECT--
rounds: {"1 build, 32 right":5}
