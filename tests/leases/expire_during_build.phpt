--TEST--
expire() during a build leaves one builder, whose result is stored as already stale
--FILE--
<?php
use McProxy\Tests\{Scene, Worker};

use function McProxy\Tests\{show, unwanted};

require __DIR__ . '/Scene.inc';

Scene::everywhere(needsCas: true, test: function (Scene $scene) {
    ini_set('mcproxy.get_waits', '0');
    $builder = $scene->building('cold');
    show('there is no value yet', MC::expire('cold'), MC::expire('cold'));
    show('the lease stands', MC::remember('cold', 600, fn () => 'for itself', wait: 0), MC::get('cold'));
    $builder->proceed('first')->result();
    // As if the builder's clock were ahead.
    $scene->amend('cold', ['_dc_fresh_end' => time() + 300]);
    $scene->building('cold', worker: $builder);
    show('stored, and being rebuilt', MC::get('cold'));
    show('no second builder', MC::expire('cold'), MC::remember('cold', 600, unwanted(...)));
    $builder->proceed('second')->result();
    $scene->building('cold', worker: $builder);
    show('every build lands', MC::get('cold'), $builder->proceed('third')->result(), MC::remember('cold', 600, unwanted(...)));

    $scene->building('bound', ['stale' => 0], $builder);
    MC::expire('bound');
    show('a hard bound holds', $builder->proceed('outdated')->result(), $scene->item('bound'));

    $scene->building('taken', worker: $builder);
    MC::expire('taken');
    $scene->lapse('taken');
    $later = $scene->building('taken');
    $later->proceed('later')->result();
    $builder->proceed('earlier')->result();
    show('a build that began afterwards is fresh', MC::remember('taken', 600, unwanted(...)));

    $overtaken = fn (array $keys) => MC::expire('m') ? [] : array_fill_keys($keys, 'built');
    MC::rememberMulti(['m', 'n'], 600, $overtaken);
    show('a batch, by key', MC::getMulti(['m', 'n']), MC::get('m'));

    ini_set('mcproxy.get_waits', '1');
    ($getter = new Worker())->run('MC::get("waited");');
    MC::expire('waited');
    $getter->run('MC::set("waited", "outdated");');
    show('get and set', MC::get('waited'), MC::get('waited'), MC::expire('waited'), MC::set('waited', 'own'), MC::get('waited'));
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
get and set: false "outdated" true true "own"
