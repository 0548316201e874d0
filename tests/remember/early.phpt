--TEST--
$early rebuilds a fresh value with the chance exp(-left / (cost * beta))
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{show, unwanted};

require __DIR__ . '/../leases/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    $plant = fn (int $cost) => $scene->plant('page', 'old', 100000, fields: ['_dc_cost' => $cost]);

    $share = function (int $cost, float $beta, int $calls) use ($cache, $plant): float {
        $plant($cost);
        for ($i = $builds = 0; $i < $calls; $i++) {
            if ($cache->remember('page', 600, fn () => 'new', early: $beta) === 'new') {
                $builds++;
                $plant($cost);
            }
        }
        return $builds / $calls;
    };

    // The draws cannot be seeded. The margin is over six standard deviations.
    show('left = cost * beta', abs($share(50000, 2, 1000) - exp(-1)) < 0.095);
    show('left = 3 * cost * beta', abs($share(66667, 0.5, 1000) - exp(-3)) < 0.05);
    show('beta 0', $share(1000000, 0, 50));
    show('no known cost', $share(0, PHP_FLOAT_MAX, 50));

    $plant(1);
    $builder = $scene->building('page', ['early' => 1e18]);
    show('one early builder at a time', $cache->remember('page', 600, unwanted(...), early: 1e18), $cache->get('page'));
    show('it stores', $builder->proceed('new')->result(), $cache->get('page'));

    $plant(0);
    $scene->building('page', ['early' => INF], $builder);
    show('INF rebuilds now, unless that is under way', $cache->remember('page', 600, unwanted(...), early: INF));
    $builder->proceed('new')->result();
    $scene->building('page', ['early' => INF], $builder)->proceed(Scene::THROW)->result();
    show('one that failed is not', $cache->remember('page', 600, fn () => 'newer', early: INF));
    $scene->building('cold', worker: $builder);
    $waiter = $scene->waiting('cold', ['early' => INF]);
    show('or it has waited for one', $builder->proceed('new')->result(), $waiter->result());
});
?>
--EXPECT--
left = cost * beta: true
left = 3 * cost * beta: true
beta 0: 0.0
no known cost: 0.0
one early builder at a time: "old" "old"
it stores: "new" "new"
INF rebuilds now, unless that is under way: "old"
one that failed is not: "newer"
or it has waited for one: "new" "new"
