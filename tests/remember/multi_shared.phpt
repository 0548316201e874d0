--TEST--
rememberMulti() builds the keys it won before it waits for the rest
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{show, tally, waitFor};

require __DIR__ . '/../leases/Scene.inc';

Scene::everywhere(function (Scene $scene, Front $cache) {
    $lands = $scene->building('lands');
    $fails = $scene->building('fails');

    $batch = $scene->worker()->begin(<<<'PHP'
        $build = fn (array $keys) => report($keys) ?? array_fill_keys($keys, 'batch');
        return $cache->rememberMulti(['lands', 'a', 'fails', 'b'], 600, $build);
        PHP);
    show('builds', $batch->result());
    $scene->polling($batch);
    show('stored while it waits', waitFor('the store', fn () => $cache->get('b')));

    $fails->proceed(Scene::THROW)->result();
    show('takes over', $batch->result());
    $lands->proceed('other')->result();
    show('answer', $batch->result());

    $workers = $scene->workers(6);
    $results = $workers->run(<<<'PHP'
        mt_srand($id);
        $keys = range(100, 139);
        shuffle($keys);
        $built = [];
        $values = $cache->rememberMulti($keys, 600, function (array $keys) use (&$built) {
            array_push($built, ...$keys);
            usleep(10000);
            return array_combine($keys, $keys);
        });
        return ['built' => count($built), 'right' => $values === array_combine($keys, $keys)];
        PHP);
    show('40 keys in six orders', array_sum(array_column($results, 'built')), tally(array_column($results, 'right')));
});
?>
--EXPECT--
builds: ["a","b"]
stored while it waits: "batch"
takes over: ["fails"]
answer: {"lands":"other","a":"batch","fails":"batch","b":"batch"}
40 keys in six orders: 40 {"true":6}
