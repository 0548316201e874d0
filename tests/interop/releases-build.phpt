--TEST--
This release and the last share one build of a key, and take over from each other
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

castReleases('missing', function (string $key, Worker $builder, Worker $waiter) use ($scene): array {
    $scene->building($key, worker: $builder);
    $meanwhile = call($waiter, 'get', $key);
    $scene->polling(ask($waiter, $key, 'second build'));
    return [$meanwhile, $builder->proceed('built')->result(), $waiter->result()];
});

castReleases('stale', function (string $key, Worker $builder, Worker $reader) use ($scene): array {
    $scene->plantStale($key);
    $scene->building($key, worker: $builder);
    $meanwhile = [call($reader, 'get', $key), ask($reader, $key, 'second build')->result()];
    return [...$meanwhile, $builder->proceed('built')->result(), call($reader, 'get', $key)];
});

castReleases('a lapsed lease', function (string $key, Worker $slow, Worker $successor) use ($scene): array {
    $scene->building($key, worker: $slow);
    $scene->lapse($key);
    $scene->building($key, worker: $successor);
    return [$slow->proceed('first')->result(), $successor->proceed('second')->result(), MC::get($key)];
});

castReleases('a delete', function (string $key, Worker $builder, Worker $deleter) use ($scene): array {
    $scene->building($key, worker: $builder);
    call($deleter, 'delete', $key);
    return [$builder->proceed('outdated')->result(), call($deleter, 'get', $key)];
});
?>
--EXPECT--
missing (builder, waiter)
  this, this: false "built" "built"
  last, this: false "built" "built"
  this, last: false "built" "built"
  last, last: false "built" "built"
stale (builder, reader)
  this, this: "old" "old" "built" "built"
  last, this: "old" "old" "built" "built"
  this, last: "old" "old" "built" "built"
  last, last: "old" "old" "built" "built"
a lapsed lease (slow, successor)
  this, this: "first" "second" "first"
  last, this: "first" "second" "first"
  this, last: "first" "second" "first"
  last, last: "first" "second" "first"
a delete (builder, deleter)
  this, this: "outdated" false
  last, this: "outdated" false
  this, last: "outdated" false
  last, last: "outdated" false
