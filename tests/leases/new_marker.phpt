--TEST--
Cache: a claim is no older than the marker that is made with it, however long it takes to send
--FILE--
<?php
use McProxy\Tests\{CacheFront, Scene};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

$scene = Scene::direct($cache = new CacheFront());

// The claims of so many keys take milliseconds to prepare.
$cache->rememberMulti(range(1, 9000), 600, function (array $keys) use ($scene, $cache) {
    $claim = $scene->item('1');
    $marker = $scene->server->client()->get(substr($cache->name(''), 0, -1) . 'n');
    $madeAt = ((int) $marker->bytes >> 21) / 1000;
    // A lease ends up to 2 ms early.
    show('in order', $madeAt <= $claim['_dc_lease_end'] - $claim['_dc_lease_time'] + 0.002);
    return [];
});
?>
--EXPECT--
in order: true
