--TEST--
A set, delete or expire during a build is not overwritten by its result
--FILE--
<?php
use McProxy\Tests\{Scene, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

Scene::everywhere(function (Scene $scene) {
    $builder = new Worker();
    $changes = [
        'set' => fn (string $key) => MC::set($key, 'set'),
        'delete' => MC::delete(...),
        'expire' => MC::expire(...),
    ];
    foreach (['missing', 'stale'] as $state) {
        foreach ($changes as $name => $change) {
            $key = "$state,$name";
            $state === 'stale' && $scene->plantStale($key);
            $scene->building($key, worker: $builder);
            $change($key);
            show($key, $builder->proceed('outdated')->result(), MC::remember($key, 600, fn () => 'rebuilt'));
        }
    }
    show('fenced', $builder->run('return MC::stats()["request"]["fenced_writes"];'));

    $scene->building('again', worker: $builder);
    MC::delete('again');
    $next = $scene->building('again');
    show('claimed anew after a delete', $builder->proceed('outdated')->result(), MC::get('again'));
    show('the new claim lands', $next->proceed('rebuilt')->result(), MC::get('again'));

    show('from inside', MC::remember('self', 600, fn () => MC::set('self', 'set') ? 'built' : ''), MC::get('self'));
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
