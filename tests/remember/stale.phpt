--TEST--
$stale bounds how long an old value is served
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\show;

require __DIR__ . '/../leases/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    // What a reader gets from inside the rebuild, when the value is $age seconds old.
    $served = function (int $age, ?int $written, ?int $read = null) use ($scene, $cache): mixed {
        $cache->delete('page');
        $cache->remember('page', 1000, fn () => 'old', stale: $written);
        $scene->age('page', $age);
        return $cache->remember('page', 1000, fn () => [$cache->remember('page', 1000, fn () => 'none', stale: $read)]);
    };

    show('fresh', $served(900, 0, 0));
    show('by default', $served(1100, null), $served(1900, null));
    show('never', $served(1001, 0));
    show('a short window', $served(1100, 200), $served(1201, 200));
    show('a long one', $served(5900, 5000), $served(6001, 5000));
    show("the reader's own", $served(1100, null, 200), $served(1202, null, 200), $served(1002, null, 0));
    show('which cannot lengthen it', $served(1201, 200, 5000));

    $cache->remember('long', 1000, fn () => 'old', stale: 5000);
    show('the server keeps it that long', (int) round($scene->inspect('long')->ttl, -2));
});
?>
--EXPECT--
fresh: "old"
by default: ["old"] ["old"]
never: ["none"]
a short window: ["old"] ["none"]
a long one: ["old"] ["none"]
the reader's own: ["old"] ["none"] ["none"]
which cannot lengthen it: ["none"]
the server keeps it that long: 6000
