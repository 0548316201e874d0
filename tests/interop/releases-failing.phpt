--TEST--
Builds that fail on one release leave nothing that the other takes for a value
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('last release');
?>
--FILE--
<?php
use McProxy\Tests\{Scene, Worker};

use function McProxy\Tests\{ask, call, castReleases};

require __DIR__ . '/releases.inc';

$scene = Scene::direct();

castReleases('with a waiter', function (string $key, Worker $builder, Worker $waiter) use ($scene): array {
    $scene->building($key, worker: $builder);
    $scene->polling(ask($waiter, $key, 'built'));
    return [$builder->proceed(Scene::THROW)->result(), $waiter->result(), call($builder, 'get', $key)];
});

castReleases('again and again', function (string $key, Worker $builder, Worker $other) use ($scene): array {
    for ($failures = 0; $failures < 3; $failures++) {
        $scene->building($key, worker: $builder)->proceed(Scene::THROW)->result();
    }
    $misses = [call($other, 'get', $key), call($other, 'getMulti', [$key]), call($other, 'increment', $key)];
    return [...$misses, ask($other, $key, 'built')->result(), ask($builder, $key, 'second build')->result()];
});

castReleases('stale', function (string $key, Worker $builder, Worker $other) use ($scene): array {
    $scene->plantStale($key);
    $scene->building($key, worker: $builder)->proceed(Scene::THROW)->result();
    $meanwhile = ask($other, $key, 'too soon')->result();
    $scene->lapse($key);
    return [$meanwhile, ask($other, $key, 'built')->result(), call($builder, 'get', $key)];
});
?>
--EXPECT--
with a waiter (builder, waiter)
  this, this: "threw" "built" "built"
  last, this: "threw" "built" "built"
  this, last: "threw" "built" "built"
  last, last: "threw" "built" "built"
again and again (builder, other)
  this, this: false [] false "built" "built"
  last, this: false [] false "built" "built"
  this, last: false [] false "built" "built"
  last, last: false [] false "built" "built"
stale (builder, other)
  this, this: "old" "built" "built"
  last, this: "old" "built" "built"
  this, last: "old" "built" "built"
  last, last: "old" "built" "built"
