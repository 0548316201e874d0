--TEST--
A builder that is killed or stopped is taken over by exactly one waiter
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{show, tally};

require __DIR__ . '/Scene.inc';

Scene::everywhere(needsCas: true, test: function (Scene $scene, Front $cache) {
    $waiters = $scene->workers(16);

    foreach (['kill', 'pause'] as $key) {
        $first = $scene->building($key);
        $token = $scene->item($key)['_dc_lease'];
        $first->$key();

        $code = 'return $cache->remember($key, 600, fn () => checkpoint("building"));';
        $scene->polling($waiters->begin($code, ['key' => $key]));
        $scene->lapse($key);

        $second = $waiters->first();
        show($key, $second->result(), ['same token' => $scene->item($key)['_dc_lease'] === $token]);
        $scene->polling($waiters);
        $second->proceed('second');
        show('answers', tally($waiters->results()));
    }
    show('takeovers', array_sum($waiters->run('return $cache->stats()["request"]["leases_taken_over"];')));

    $first->resume();
    show('the stopped builder, resumed', $first->proceed('first')->result(), $cache->get('pause'));
});
?>
--EXPECT--
kill: "building" {"same token":true}
answers: {"second":16}
pause: "building" {"same token":true}
answers: {"second":16}
takeovers: 2
the stopped builder, resumed: "first" "second"
