--TEST--
A set, delete or expire during a build is not overwritten by its result
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

Scene::everywhere(function (Scene $scene, Front $cache) {
    $builder = $scene->worker();
    $changes = [
        'set' => fn (string $key) => $cache->set($key, 'set'),
        'delete' => $cache->delete(...),
        'expire' => $cache->expire(...),
    ];
    foreach (['missing', 'stale'] as $state) {
        foreach ($changes as $name => $change) {
            $key = "$state,$name";
            $state === 'stale' && $scene->plantStale($key);
            $scene->building($key, worker: $builder);
            $change($key);
            show($key, $builder->proceed('outdated')->result(), $cache->remember($key, 600, fn () => 'rebuilt'));
        }
    }
    show('fenced', $builder->run('return $cache->stats()["request"]["fenced_writes"];'));

    $scene->building('again', worker: $builder);
    $cache->delete('again');
    $next = $scene->building('again');
    show('claimed anew after a delete', $builder->proceed('outdated')->result(), $cache->get('again'));
    show('the new claim lands', $next->proceed('rebuilt')->result(), $cache->get('again'));

    show('from inside', $cache->remember('self', 600, fn () => $cache->set('self', 'set') ? 'built' : ''), $cache->get('self'));
});
?>
--EXPECT--
missing,set: "outdated" "set"
missing,delete: "outdated" "rebuilt"
missing,expire: "outdated" "rebuilt"
stale,set: "outdated" "set"
stale,delete: "outdated" "rebuilt"
stale,expire: "outdated" "rebuilt"
fenced: 4
claimed anew after a delete: "outdated" false
the new claim lands: "rebuilt" "rebuilt"
from inside: "built" "set"
