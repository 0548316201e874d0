--TEST--
getMulti() and rememberMulti() ask each server once
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Front, Memcached, Scene};

use function McProxy\Tests\{show, unwanted};

require __DIR__ . '/../leases/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    $spies = [FaultyServer::before($scene->server), FaultyServer::before(Memcached::start())];
    $spies[0]->use($spies[1]);
    $keys = array_map(fn (int $n) => "key$n", range(1, 100));
    $requests = fn () => array_map(fn (FaultyServer $spy) => count($spy->requests()), $spies);
    $cache->rememberMulti($keys, 600, fn () => array_flip($keys));
    $requests();
    show('100 fresh keys', $cache->getMulti($keys) === array_flip($keys), $requests());
    show('by rememberMulti', $cache->rememberMulti($keys, 600, unwanted(...)) === array_flip($keys), $requests());
});
?>
--EXPECT--
100 fresh keys: true [1,1]
by rememberMulti: true [1,1]
