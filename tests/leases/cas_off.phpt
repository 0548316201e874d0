--TEST--
With CAS off, claims on existing items are plain stores
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Front, Scene};

use function McProxy\Tests\{show, unwanted};

require __DIR__ . '/Scene.inc';

Scene::forBoth(server: 'CAS off', test: function (Scene $scene, Front $cache) {
    $spy = FaultyServer::before($scene->server)->use();

    $scene->plantStale('stale');
    $builder = $scene->building('stale');
    show('during a refresh', $cache->remember('stale', 600, unwanted(...)));
    show('after it', $builder->proceed('new')->result(), $cache->get('stale'));

    $scene->building('missing', worker: $builder)->kill();
    $scene->lapse('missing');
    show('a takeover', $cache->remember('missing', 600, fn () => 'new'), $cache->get('missing'));

    $writes = preg_filter('/^(?!gets? )(\w+) \S*(stale|missing) .*/s', '$1 $2', $spy->requests());
    show('writes', array_values($writes));
});
?>
--EXPECT--
during a refresh: "old"
after it: "new" "new"
a takeover: "new" "new"
writes: ["set stale","set stale","add missing","set missing","set missing"]
