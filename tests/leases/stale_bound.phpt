--TEST--
Claims do not keep a value alive for ever
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{attempt, show, unwanted};

require __DIR__ . '/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    $fail = fn (mixed ...$options) => attempt(fn () => $cache->remember('page', 600, fn () => throw new Exception('failed'), ...$options, lease: 1000));
    $left = fn () => (int) round($scene->item('page')['_dc_stale_end'] - time(), -2);

    // 500 s are left of its life.
    $scene->plantStale('page');
    show('the first claim allows two leases', $fail(), $left());
    $scene->age('page', 1100);
    show('the second adds nothing', $fail(), $left(), $cache->remember('page', 600, unwanted(...)));
    $scene->age('page', 901);
    show('then the value is gone, though the item is not', $scene->item('page')['_dc_cache'], $fail(staleIfError: true));

    $scene->plantStale('page');
    $cache->remember('page', 600, fn () => show('a short lease takes nothing off its life', $left()), lease: 1);
});
?>
--EXPECT--
the first claim allows two leases: "Exception: failed" 2000
the second adds nothing: "Exception: failed" 900 "old"
then the value is gone, though the item is not: "old" "Exception: failed"
a short lease takes nothing off its life: 500
