--TEST--
MC::get serves a stale value under remember's lease, and remember builds under get's claim
--FILE--
<?php
use McProxy\Tests\Scene;

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

Scene::everywhere(onlyMc: true, test: function (Scene $scene) {
    $scene->plantStale('a');
    $builder = $scene->building('a');
    show('during a refresh', MC::get('a'));
    show('after one that failed', $builder->proceed(Scene::THROW)->result(), MC::get('a'));
    $scene->age('a', 7300);
    show('once the value is gone', MC::get('a'), MC::get('a'), $scene->item('a')['_dc_cache']);

    $scene->plantStale('b');
    show('inside the builder', MC::remember('b', 600, fn () => [MC::get('b')]));

    $scene->plantStale('c');
    show('remember after get', MC::get('c'), MC::remember('c', 600, fn () => 'new', stale: 0), MC::get('c'));

    MC::remember('d', 600, fn () => MC::expire('d') ?: 'outdated');
    show('a build that expire overtook', MC::get('d'), MC::get('d'));

    MC::remember('e', 1000, fn () => 'old', stale: 0);
    $scene->age('e', 1001);
    show('a hard bound', MC::get('e'), MC::get('e'));

    $scene->plantStale('f', fields: ['_dc_cost' => 3000]);
    show('a lease that covers the last build', MC::get('f'), (int) round($scene->item('f')['_dc_lease_end'] - time(), -2));
    show('waits', MC::stats()['request']['waits']);
});
?>
--EXPECT--
during a refresh: "old"
after one that failed: "threw" "old"
once the value is gone: false false "old"
inside the builder: ["old"]
remember after get: false "new" "new"
a build that expire overtook: false "outdated"
a hard bound: false false
a lease that covers the last build: false 6000
waits: 0
