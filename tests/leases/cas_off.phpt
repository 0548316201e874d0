--TEST--
With CAS off, claims on existing items are plain stores
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Scene};

use function McProxy\Tests\{show, unwanted};

require __DIR__ . '/Scene.inc';

$scene = Scene::direct('-C');
$spy = FaultyServer::before($scene->server)->use();

$scene->plantStale('stale');
$builder = $scene->building('stale');
show('during a refresh', MC::get('stale'), MC::remember('stale', 600, unwanted(...)));
show('after it', $builder->proceed('new')->result(), MC::get('stale'));

$scene->building('missing', worker: $builder)->kill();
$scene->lapse('missing');
show('a takeover', MC::remember('missing', 600, fn () => 'new'), MC::get('missing'));
show('commands', $spy->commands());
?>
--EXPECT--
during a refresh: "old" "old"
after it: "new" "new"
a takeover: "new" "new"
commands: ["add","get","gets","set"]
