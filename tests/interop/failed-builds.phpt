--TEST--
The userland class reads no wrong value from an expired build or a failing key
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Php, Scene, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../leases/Scene.inc';

$scene = Scene::direct();
[$builder, $old] = [new Worker(), new Worker(Php::oldNode())];
$address = ['host' => $scene->server->host, 'port' => $scene->server->port];
$old->run('$node = new McProxy\Tests\OldNode($host, $port);', $address);
$oldGet = fn (string $key) => $old->run('return $node->get($key);', ['key' => $key]);

$scene->building('expired', worker: $builder);
MC::expire('expired');
show('an expired claim', $oldGet('expired'));
$old->run('$node->set("expired", "current");');
show('its set wins', $builder->proceed('outdated')->result(), MC::get('expired'), $oldGet('expired'));

for ($failures = 0; $failures < 3; $failures++) {
    $scene->building('failing', worker: $builder)->proceed(Scene::THROW)->result();
}
show('a failing key', $oldGet('failing'), $old->run('return $node->increment("failing");'));
$scene->building('failing', worker: $builder);
$old->run('$node->set("failing", "current");');
show('its set wins', $builder->proceed('outdated')->result(), MC::get('failing'), $oldGet('failing'));
?>
--EXPECT--
an expired claim: false
its set wins: "outdated" "current" "current"
a failing key: false false
its set wins: "outdated" "current" "current"
