--TEST--
A takeover doubles the lease, and a waiter times it on its own clock
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{counted, show};

require __DIR__ . '/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    ini_set('mcproxy.lease', '10');

    $lengths = [];
    for ($claim = 0; $claim < 5; $claim++) {
        $scene->building('killed')->kill();
        $lengths[] = $scene->item('killed')['_dc_lease_time'];
        $scene->lapse('killed');
    }
    show('builders that are killed', $lengths, $scene->item('killed')['_dc_failures'], $scene->logged('killed'));

    $scene->building('warmed', ['lease' => 200])->kill();
    $scene->lapse('warmed');
    show('one long lease that lapses', $cache->remember('warmed', 600, fn () => $scene->item('warmed')['_dc_failures']));

    $builder = $scene->building('failed');
    $builder->proceed(Scene::THROW)->result();
    show('a failure is no slow build', $cache->remember('failed', 600, fn () => $scene->item('failed')['_dc_lease_time']));

    $scene->building('slow', ['lease' => 3600], $builder);
    $waiter = $scene->waiting('slow', ['lease' => 0.0001]);
    show('a live lease is waited for', $scene->polling($waiter)->hasResult(), $builder->proceed('built')->result(), $waiter->result());

    foreach (['says its length' => ['_dc_lease_time' => 0.05], 'does not' => []] as $name => $fields) {
        $ahead = ['_dc_lease' => 7, '_dc_lease_end' => time() + 6000] + $fields;
        $scene->amend($key = md5($name), $ahead);
        $counts = counted(fn () => $cache->remember($key, 600, fn () => 'taken over', lease: $fields ? 600 : 0.05));
        show("a claim from a clock that is ahead, which $name", $cache->get($key), $counts['waits'], $counts['wait_time'] > 0);
    }
});
?>
--EXPECT--
builders that are killed: [10,20,40,80,80] 8 ["mcproxy: Key sha256:d5405925e308 is failing: its builders keep being killed, or never finish"]
one long lease that lapses: 1
a failure is no slow build: 10
a live lease is waited for: false "built" "built"
a claim from a clock that is ahead, which says its length: "taken over" 1 true
a claim from a clock that is ahead, which does not: "taken over" 1 true
