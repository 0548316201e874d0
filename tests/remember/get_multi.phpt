--TEST--
getMulti() asks each server once, and treats each key as get() does
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Memcached, Scene, Workers};

use function McProxy\Tests\{show, unwanted};

require __DIR__ . '/../leases/Scene.inc';

Scene::everywhere(function (Scene $scene) {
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

$spies = [FaultyServer::before(Memcached::start()), FaultyServer::before(Memcached::start())];
$spies[0]->use($spies[1]);
$keys = array_map(fn (int $n) => "key$n", range(1, 100));
$requests = fn () => array_map(fn (FaultyServer $spy) => count($spy->requests()), $spies);
MC::rememberMulti($keys, 600, fn () => array_flip($keys));
$requests();
show('100 fresh keys', MC::getMulti($keys) === array_flip($keys), $requests());
show('by rememberMulti', MC::rememberMulti($keys, 600, unwanted(...)) === array_flip($keys), $requests());
?>
--EXPECT--
the rebuilder: {"null":null,"fresh":"value"}
the rest: {"stale":"old","null":null,"fresh":"value"}
no keys: []
30 stale keys, rebuilders among six processes: 30
100 fresh keys: true [1,1]
by rememberMulti: true [1,1]
