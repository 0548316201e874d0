--TEST--
An item with fields that only a later release knows is read, and a claim or an increment keeps them
--FILE--
<?php
use McProxy\Tests\Scene;

use function McProxy\Tests\show;

require __DIR__ . '/../leases/Scene.inc';

$scene = Scene::direct();
$later = ['_dc_later' => 1.5];

$scene->plantStale('page', fields: $later);
$builder = $scene->building('page');
show('claimed', $scene->item('page')['_dc_later'] ?? null, MC::get('page'));
show('built', $builder->proceed('built')->result(), MC::get('page'));

$scene->server->client()->plant('n', 5, fields: $later);
show('incremented', MC::increment('n'), $scene->item('n')['_dc_later'] ?? null, MC::get('n'));
?>
--EXPECT--
claimed: 1.5 "old"
built: "built" "built"
incremented: 6 1.5 6
