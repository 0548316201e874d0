--TEST--
A process that holds a claim waits for another key, up to the hedge time
--FILE--
<?php
use McProxy\Tests\{Front, Runner, Scene};

use function McProxy\Tests\{now, show, tally, total};

require __DIR__ . '/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    ini_set('mcproxy.hedge', '3600');
    $workers = $scene->workers(16);
    $builder = $scene->building('shared');
    $workers->run(<<<'PHP'
        return $cache->remember("page$id", 600, function () use ($cache) {
            checkpoint();
            return $cache->remember('shared', 600, fn () => 'for itself');
        });
        PHP);
    array_map(fn (Runner $worker) => $worker->proceed(), $workers->all);
    $scene->polling($workers);
    $builder->proceed('built once')->result();
    show('16 pages with one part', tally($workers->results()), $cache->get('page0'), $cache->get('page15'));

    $circle = function (string $name, string $hedge) use ($scene): array {
        ini_set('mcproxy.hedge', $hedge);
        $pair = $scene->workers(2);
        // Both stand still after their inner call too, so neither ends the other's wait.
        $pair->run(<<<'PHP'
            return $cache->remember("$name$id", 600, function () use ($cache, $name, $id) {
                checkpoint();
                return checkpoint($cache->remember($name . (1 - $id), 600, fn () => 'for itself'));
            });
            PHP, compact('name'));
        $start = now();
        array_map(fn (Runner $worker) => $worker->proceed(), $pair->all);
        $outcome = [$pair->results(), now() - $start >= $hedge];
        array_map(fn (Runner $worker) => $worker->proceed('outer')->result(), $pair->all);
        return [...$outcome, total('waits', ...$pair->all)];
    };
    show('a circle ends at the hedge time', ...$circle('circle', '0.1'));
    show('or at once, without one', ...$circle('unhedged', '0'));
});
?>
--EXPECT--
16 pages with one part: {"built once":16} "built once" "built once"
a circle ends at the hedge time: ["for itself","for itself"] true 2
or at once, without one: ["for itself","for itself"] true 0
