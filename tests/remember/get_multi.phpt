--TEST--
MC::getMulti() treats each key as get() does
--FILE--
<?php
use McProxy\Tests\{Scene, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../leases/Scene.inc';

Scene::everywhere(onlyMc: true, test: function (Scene $scene) {
    MC::set('fresh', 'value');
    MC::set('false', false);
    MC::set('null', null);
    $scene->plantStale('stale');
    $builder = $scene->building('held');

    $keys = ['stale', 'null', 'missing', 'held', 'false', '', 'fresh', 'fresh'];
    show('the rebuilder', MC::getMulti($keys));
    show('the rest', MC::getMulti($keys));
    show('no keys', MC::getMulti([]));
    $builder->proceed('built')->result();
});

$scene = Scene::direct();
$keys = array_map(fn (int $n) => "key$n", range(1, 30));
array_map($scene->plantStale(...), $keys);
$answers = (new Workers(6))->run('return count(MC::getMulti($keys));', ['keys' => $keys]);
show('30 stale keys, rebuilders among six processes', 6 * 30 - array_sum($answers));
?>
--EXPECT--
the rebuilder: {"null":null,"fresh":"value"}
the rest: {"stale":"old","null":null,"fresh":"value"}
no keys: []
30 stale keys, rebuilders among six processes: 30
