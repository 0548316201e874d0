--TEST--
The default lease stretches to cover the last build
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{now, show};

require __DIR__ . '/../leases/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    ini_set('mcproxy.lease', '1000');

    $start = now();
    $cache->remember('page', 600, fn () => usleep(20000));
    $cost = $scene->item('page')['_dc_cost'];
    show('the cost is kept', $cost >= 0.02 && $cost <= now() - $start + 0.001);

    $leaseLeft = fn () => (int) round($scene->item('page')['_dc_lease_end'] - time(), -2);
    $lease = function (array $fields, array $options = []) use ($scene, $cache, $leaseLeft): int {
        $scene->plantStale('page', fields: $fields);
        return $cache->remember('page', 600, $leaseLeft, ...$options);
    };
    show('a quick build', $lease(['_dc_cost' => 10]));
    show('a slow one', $lease(['_dc_cost' => 3000]));
    show('an absurd one', $lease(['_dc_cost' => 1e9]));
    show('a lease that is given', $lease(['_dc_cost' => 3000], ['lease' => 200]));

    // Two default leases are over after the first poll.
    ini_set('mcproxy.lease', '0.0001');
    $scene->plantStale('page', fields: ['_dc_cost' => 3000, '_dc_stale_end' => time() - 1]);
    $builder = $scene->building('page');
    $waiter = $scene->waiting('page');
    show('the default wait stretches too', $builder->proceed('built')->result(), $waiter->result());
});
?>
--EXPECT--
the cost is kept: true
a quick build: 1000
a slow one: 6000
an absurd one: 86400
a lease that is given: 200
the default wait stretches too: "built" "built"
