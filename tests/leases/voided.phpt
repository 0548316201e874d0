--TEST--
A caller waits through two voided claims, and then builds for itself
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\show;

require __DIR__ . '/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    // In one write, so that the waiter cannot claim the key between a delete and the next claim.
    $claimAnew = fn (int $token) => $scene->amend('page', ['_dc_lease' => $token]);

    $builder = $scene->building('page');
    // Such a token promises no result, so the waiter follows the key and not a mailbox.
    $claimAnew(3);
    $waiter = $scene->waiting('page');
    $claimAnew(1);
    show('after one', $scene->polling($waiter)->hasResult());
    $cache->expire('page');
    $scene->amend('page', ['_dc_lease_end' => time() + 5000]);
    show('expire and a takeover void nothing', $scene->polling($waiter)->hasResult());
    $scene->amend('page', ['_dc_outdated' => 2]);
    show('after two', $waiter->result(), $cache->get('page'));
    show('seen', $waiter->run('return $cache->stats()["request"]["abandoned_waits"];'), $scene->logged('page'));
    $builder->proceed('built')->result();
});
?>
--EXPECT--
after one: false
expire and a takeover void nothing: false
after two: "waiter's" false
seen: 1 ["mcproxy: Key sha256:3660315a9af3 is deleted or evicted faster than it is built"]
