--TEST--
expire() makes a value stale now
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{attempt, counted, show, unwanted};

require __DIR__ . '/../leases/Scene.inc';

Scene::everywhere(function (Scene $scene, Front $cache) {
    // A refresh that fails leaves the old value in place, under its lease.
    $old = fn (string $key) => attempt(fn () => $cache->remember($key, 600, unwanted(...), staleIfError: true));
    $claims = fn (string $key) => counted(fn () => $old($key))['leases_won'] ?? 0;

    $cache->set('a', 'old');
    show('one caller rebuilds', $claims('a'), $cache->expire('a'), $claims('a'), $claims('a'), $old('a'));
    show('again, during that lease', $cache->expire('a'), $claims('a'), $claims('a'), $old('a'));
    show('a missing key', $cache->expire('missing'), $cache->lastError(), $scene->item('missing'));

    $cache->set('b', $large = str_repeat('compressed ', 5000));
    show('a compressed value', $cache->expire('b'), $claims('b'), $old('b') === $large);

    $cache->remember('c', 1000, fn () => 'old', stale: 100);
    $cache->expire('c');
    show('$stale counts from now', $claims('c'), $old('c'));
    $scene->age('c', 101);
    show('and ends', $old('c'));

    $cache->remember('d', 1000, fn () => 'old', stale: 0);
    show('$stale of 0', $cache->expire('d'), $cache->expire('d'), $old('d'));
});
?>
--EXPECT--
one caller rebuilds: 0 true 1 0 "old"
again, during that lease: true 1 0 "old"
a missing key: false null null
a compressed value: true 1 true
$stale counts from now: 1 "old"
and ends: "LogicException: The builder was called"
$stale of 0: true false "LogicException: The builder was called"
