--TEST--
expire() during a build leaves one builder, whose result is stored as already stale
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{show, unwanted};

require __DIR__ . '/Scene.inc';

Scene::everywhere(needsCas: true, test: function (Scene $scene, Front $cache) {
    $builder = $scene->building('cold');
    show('there is no value yet', $cache->expire('cold'), $cache->expire('cold'));
    show('the lease stands', $cache->remember('cold', 600, fn () => 'for itself', wait: 0), $cache->get('cold'));
    $builder->proceed('first')->result();
    // As if the builder's clock were ahead.
    $scene->amend('cold', ['_dc_fresh_end' => time() + 300]);
    $scene->building('cold', worker: $builder);
    show('stored, and being rebuilt', $cache->remember('cold', 600, unwanted(...)));
    show('no second builder', $cache->expire('cold'), $cache->remember('cold', 600, unwanted(...)));
    $builder->proceed('second')->result();
    $scene->building('cold', worker: $builder);
    show('every build lands', $cache->remember('cold', 600, unwanted(...)), $builder->proceed('third')->result(), $cache->remember('cold', 600, unwanted(...)));

    $scene->building('bound', ['stale' => 0], $builder);
    $cache->expire('bound');
    show('a hard bound holds', $builder->proceed('outdated')->result(), $scene->item('bound'));

    $scene->building('taken', worker: $builder);
    $cache->expire('taken');
    $scene->lapse('taken');
    $later = $scene->building('taken');
    $later->proceed('later')->result();
    $builder->proceed('earlier')->result();
    show('a build that began afterwards is fresh', $cache->remember('taken', 600, unwanted(...)));

    $overtaken = fn (array $keys) => $cache->expire('m') ? [] : array_fill_keys($keys, 'built');
    $cache->rememberMulti(['m', 'n'], 600, $overtaken);
    show('a batch, by key', $cache->getMulti(['m', 'n']), $scene->item('m')['_dc_cache']);
});
?>
--EXPECT--
there is no value yet: false false
the lease stands: "for itself" false
stored, and being rebuilt: "first"
no second builder: true "first"
every build lands: "second" "third" "third"
a hard bound holds: "outdated" null
a build that began afterwards is fresh: "later"
a batch, by key: {"n":"built"} "built"
