--TEST--
Both releases read items with fields that they do not know, and this one keeps them
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('last release');
?>
--FILE--
<?php
use McProxy\Tests\{Scene, Worker};

use function McProxy\Tests\{call, castReleases};

require __DIR__ . '/releases.inc';

$scene = Scene::direct();
$later = ['_dc_later' => 1.5];

castReleases('a claim', function (string $key, Worker $builder, Worker $reader) use ($scene, $later): array {
    $scene->plantStale($key, fields: $later);
    $scene->building($key, worker: $builder);
    $meanwhile = [$scene->item($key)['_dc_later'] ?? null, call($reader, 'get', $key)];
    return [...$meanwhile, $builder->proceed('built')->result(), call($reader, 'get', $key)];
});

castReleases('a step', function (string $key, Worker $stepper, Worker $reader) use ($scene, $later): array {
    $scene->server->client()->plant($key, 5, fields: $later);
    return [call($stepper, 'increment', $key), $scene->item($key)['_dc_later'] ?? null, call($reader, 'get', $key)];
});
?>
--EXPECT--
a claim (builder, reader)
  this, this: 1.5 "old" "built" "built"
  last, this: 1.5 "old" "built" "built"
  this, last: 1.5 "old" "built" "built"
  last, last: 1.5 "old" "built" "built"
a step (stepper, reader)
  this, this: 6 1.5 6
  last, this: 6 1.5 6
  this, last: 6 1.5 6
  last, last: 6 1.5 6
