--TEST--
Old nodes read a placeholder as a miss and a claimed value as usual, and their writes fence a build
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Php, Scene, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

Scene::everywhere(onlyMc: true, test: function (Scene $scene) {
    $old = new Worker(Php::oldNode());
    $address = ['host' => $scene->server->host, 'port' => $scene->server->port];
    $old->run('$node = new McProxy\Tests\OldNode($host, $port);', $address);
    $builder = new Worker();

    foreach (['missing', 'stale'] as $state) {
        foreach (['set' => '$node->set($key, "set");', 'delete' => '$node->delete($key);'] as $name => $change) {
            $key = "$state,$name";
            $state === 'stale' && $scene->plantStale($key);
            $scene->building($key, worker: $builder);
            $seen = $old->run("\$seen = \$node->get(\$key); $change return \$seen;", ['key' => $key]);
            show($key, $seen, $builder->proceed('outdated')->result(), MC::get($key));
        }
    }

    $scene->building('awaited', worker: $builder);
    $waiter = $scene->waiting('awaited');
    $old->run('$node->set("awaited", "set");');
    show('its set ends a wait', $waiter->result(), $builder->proceed('outdated')->result());

    MC::remember('built', 600, fn () => usleep(2000) ?? ['built'], stale: 30);
    show('it reads what remember stores', $old->run('return $node->get("built");'));
});
?>
--EXPECT--
missing,set: false "outdated" "set"
missing,delete: false "outdated" false
stale,set: "old" "outdated" "set"
stale,delete: "old" "outdated" false
its set ends a wait: "set" "outdated"
it reads what remember stores: ["built"]
