--TEST--
When waiters hold half of an FPM pool, one of them builds too, and again at each doubling; otherwise none does
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm', 'titles');
?>
--FILE--
<?php
use McProxy\Tests\{Front, Runner, Scene};

use function McProxy\Tests\{show, total, waitFor};

require __DIR__ . '/Scene.inc';

/** Long enough for waiters to be counted, and for those of the last case to be forgotten. */
const CENSUS = 220_000;

Scene::forBoth(function (Scene $scene, Front $cache) {
    ini_set('mcproxy.hedge', '100');
    $scene->ageMarker();
    $pool = $scene->pool(4);
    $hung = $scene->worker();

    $wait = function (string $key, array $waiters, array $options = []) use ($scene, $cache) {
        foreach ($waiters as $waiter) {
            $scene->polling($waiter->begin(<<<'PHP'
                return $cache->remember($key, 600, fn () => checkpoint('hedging'), ...$options);
                PHP, compact('cache', 'key', 'options')));
        }
    };
    $busy = fn (array $waiters) => array_filter($waiters, fn (Runner $waiter) => $waiter->hasResult());
    $results = fn (array $waiters) => array_values(array_map(fn (Runner $waiter) => $waiter->result(), $waiters));
    $hedgesAfter = function (int $seconds, string $key, array $waiters) use ($scene, $busy): int {
        $scene->age($key, $seconds);
        usleep(CENSUS);
        return count($busy($waiters));
    };
    $nextHedge = function (array &$waiters) use ($busy): Runner {
        $index = key(waitFor('a hedge', fn () => $busy($waiters)));
        ($hedge = $waiters[$index])->result();
        unset($waiters[$index]);
        return $hedge;
    };

    $scene->building('page', worker: $hung);
    $wait('page', $waiters = $pool);
    show('hedges before the time', $hedgesAfter(60, 'page', $waiters));
    $scene->age('page', 60);
    $first = $nextHedge($waiters);
    show('more before it has doubled', $hedgesAfter(60, 'page', $waiters));
    $scene->age('page', 100);
    $second = $nextHedge($waiters);
    show('the first to finish stores', $second->proceed('second')->result(), $results($waiters));
    $first->proceed('first')->result();
    $hung->proceed('hung')->result();
    show('and the others do not', $cache->get('page'), total('hedges', ...$pool), total('failing_keys', ...$pool));

    $cases = [
        'an explicit lease' => [$pool, ['lease' => 3600]],
        'an idle pool' => [[$pool[0]], []],
        'the command line' => [$scene->workers(4)->all, []],
    ];
    foreach ($cases as $key => [$waiters, $options]) {
        $scene->building($key, $options, $hung);
        // The waiters of the case before must have dropped out of the count.
        count($waiters) === 1 && usleep(CENSUS);
        $wait($key, $waiters, $options);
        $hedges = $hedgesAfter(1000, $key, $waiters);
        $hung->proceed('built')->result();
        show($key, $hedges, array_unique($results($waiters)));
    }

    array_map(fn (Runner $worker) => $worker->run('ini_set("mcproxy.hedge", "0");'), $pool);
    $scene->building('off', worker: $hung);
    $wait('off', $pool);
    $hedges = $hedgesAfter(1000, 'off', $pool);
    $hung->proceed('built')->result();
    show('mcproxy.hedge=0', $hedges, array_unique($results($pool)));
});
?>
--EXPECT--
hedges before the time: 0
more before it has doubled: 0
the first to finish stores: "second" ["second","second"]
and the others do not: "second" 2 0
an explicit lease: 0 ["built"]
an idle pool: 0 ["built"]
the command line: 0 ["built"]
mcproxy.hedge=0: 0 ["built"]
