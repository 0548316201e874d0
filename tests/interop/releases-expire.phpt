--TEST--
After expire from either release, neither takes an earlier build for fresh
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

// A fenced builder may leave a lease behind, and readers then wait or get the old value until it lapses.
$lapse = fn (string $key) => isset($scene->item($key)['_dc_lease_end']) && $scene->lapse($key);
$settle = function (string $key, Worker $reader) use ($lapse): string {
    $lapse($key);
    return ask($reader, $key, 'current')->result();
};

castReleases('fresh', function (string $key, Worker $expirer, Worker $reader): array {
    MC::set($key, 'old');
    return [call($expirer, 'expire', $key), ask($reader, $key, 'current')->result(), MC::get($key)];
});

castReleases('stale', function (string $key, Worker $builder, Worker $expirer, Worker $reader) use ($scene, $settle) {
    $scene->plantStale($key);
    $scene->building($key, worker: $builder);
    call($expirer, 'expire', $key);
    return [$builder->proceed('outdated')->result(), $settle($key, $reader), MC::get($key)];
});

castReleases('missing', function (string $key, Worker $builder, Worker $expirer, Worker $waiter) use ($scene, $lapse, $settle) {
    $scene->building($key, worker: $builder);
    $scene->polling(ask($waiter, $key, 'current'));
    $waiter->pause();
    call($expirer, 'expire', $key);
    $builder->proceed('outdated')->result();
    $lapse($key);
    $waiter->resume();
    return [in_array($waiter->result(), ['outdated', 'current'], true), $settle($key, $waiter), MC::get($key)];
});

castReleases('a takeover', function (string $key, Worker $slow, Worker $expirer, Worker $successor) use ($scene) {
    $scene->plantStale($key);
    $scene->building($key, worker: $slow);
    call($expirer, 'expire', $key);
    $scene->lapse($key);
    $scene->building($key, worker: $successor);
    $slow->proceed('outdated')->result();
    $successor->proceed('current')->result();
    return [ask($expirer, $key, 'current')->result(), MC::get($key)];
});

castReleases('two builders', function (string $key, Worker $slow, Worker $successor, Worker $expirer) use ($scene, $settle) {
    $scene->building($key, worker: $slow);
    $scene->lapse($key);
    $scene->building($key, worker: $successor);
    call($expirer, 'expire', $key);
    call($expirer, 'expire', $key);
    $slow->proceed('outdated')->result();
    $successor->proceed('outdated too')->result();
    return [$settle($key, $expirer), MC::get($key)];
});
?>
--EXPECT--
fresh (expirer, reader)
  this, this: true "current" "current"
  last, this: true "current" "current"
  this, last: true "current" "current"
  last, last: true "current" "current"
stale (builder, expirer, reader)
  this, this, this: "outdated" "current" "current"
  last, this, this: "outdated" "current" "current"
  this, last, this: "outdated" "current" "current"
  last, last, this: "outdated" "current" "current"
  this, this, last: "outdated" "current" "current"
  last, this, last: "outdated" "current" "current"
  this, last, last: "outdated" "current" "current"
  last, last, last: "outdated" "current" "current"
missing (builder, expirer, waiter)
  this, this, this: true "current" "current"
  last, this, this: true "current" "current"
  this, last, this: true "current" "current"
  last, last, this: true "current" "current"
  this, this, last: true "current" "current"
  last, this, last: true "current" "current"
  this, last, last: true "current" "current"
  last, last, last: true "current" "current"
a takeover (slow, expirer, successor)
  this, this, this: "current" "current"
  last, this, this: "current" "current"
  this, last, this: "current" "current"
  last, last, this: "current" "current"
  this, this, last: "current" "current"
  last, this, last: "current" "current"
  this, last, last: "current" "current"
  last, last, last: "current" "current"
two builders (slow, successor, expirer)
  this, this, this: "current" "current"
  last, this, this: "current" "current"
  this, last, this: "current" "current"
  last, last, this: "current" "current"
  this, this, last: "current" "current"
  last, this, last: "current" "current"
  this, last, last: "current" "current"
  last, last, last: "current" "current"
