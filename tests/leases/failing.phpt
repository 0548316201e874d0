--TEST--
A failing key gets 1 more builder, then 2, then 4, and then all until one succeeds; after a refused store, all at once
--FILE--
<?php
use McProxy\Tests\{Front, Scene, Worker};

use function McProxy\Tests\{show, tally, waitFor};

require __DIR__ . '/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    // A process logs a failing key once a minute, so none of these may have met one.
    $workers = $scene->workers(16, new: true);
    $remember = <<<'PHP'
        try {
            return $cache->remember($key, 600, fn () => checkpoint('building') ?? throw new Exception());
        } catch (Exception) {
            return 'threw';
        }
        PHP;
    $nextBuilder = function () use ($scene, $workers): Worker {
        ($worker = $workers->first())->result();
        $scene->polling($workers);
        return $worker;
    };
    $release = fn (mixed $value) => array_map(fn (Worker $worker) => $worker->proceed($value), $workers->all);

    $first = $scene->building('once');
    $scene->polling($workers->begin($remember, ['key' => 'once']));
    $first->proceed(Scene::THROW)->result();
    $nextBuilder()->proceed('second');
    show('one failure, one more build', tally($workers->results()), $scene->log->lines());

    $scene->building('twice', worker: $first)->proceed(Scene::THROW)->result();
    $scene->building('twice', worker: $first);
    $scene->polling($workers->begin($remember, ['key' => 'twice']));
    $first->proceed(Scene::THROW)->result();
    $idle = $workers->all;
    foreach ([2, 4, 10] as $size) {
        $hasResult = fn (Worker $worker) => $worker->hasResult();
        waitFor('a round', fn () => count(array_filter($idle, $hasResult)) >= $size);
        if ($size < count($idle)) {
            $scene->polling($workers);
        }
        $round = array_filter($idle, $hasResult);
        $idle = array_diff_key($idle, $round);
        show('a round', tally(array_map(fn (Worker $worker) => $worker->result(), $round)));
        array_map(fn (Worker $worker) => $worker->proceed(null)->result(), $round);
    }
    show('from then on', tally($workers->run($remember, ['key' => 'twice'])));
    show('the first success', $cache->remember('twice', 600, fn () => 'good'), $cache->get('twice'));
    $release('later');
    show('is kept', tally($workers->results()), $cache->get('twice'));
    show('counted', array_sum($workers->run('return $cache->stats()["request"]["failing_keys"];')), $scene->logged('twice'));

    $cache->delete('twice');
    $scene->building('twice', worker: $first);
    show('and protection is back', $cache->remember('twice', 600, fn () => 'for itself', wait: 0), $cache->get('twice'));
    $first->proceed('built')->result();

    $scene->worker()->run(<<<'PHP'
        for ($call = 0; $call < 5; $call++) {
            $cache->remember("large\n$call", 600, fn () => random_bytes(2 << 20));
        }
        PHP);
    show('a refused store', $scene->failures("large\n0"), $scene->logged("large\n0"));
    show('is fenced by delete', $cache->remember("large\n0", 600, fn () => $cache->delete("large\n0")), $scene->item("large\n0"));
    $cache->remember("large\n1", 600, fn () => $cache->expire("large\n1") ?: 'outdated');
    show('and by expire', $cache->get("large\n1"), $scene->item("large\n1")['_dc_cache']);
});
?>
--EXPECT--
one failure, one more build: {"second":16} []
a round: {"building":2}
a round: {"building":4}
a round: {"building":10}
from then on: {"building":16}
the first success: "good" "good"
is kept: {"later":16} "good"
counted: 27 ["mcproxy: Key sha256:dc8ffdbf2736 is failing: eight builds in a row stored nothing"]
and protection is back: "for itself" false
a refused store: 8 ["mcproxy: Key sha256:1f91bd7d0a6e is failing: its value is too large, or the server is full"]
is fenced by delete: true null
and by expire: false "outdated"
