--TEST--
Batches that overlap in opposite orders neither deadlock nor wait out a lease
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/batches.inc';

directAndProxied(function () {
    $workers = batchWorkers(4);
    $code = '$keys = $id % 2 ? array_reverse($keys) : $keys;' . REMEMBER;
    $results = $all = [];
    for ($round = 0; $round < 5; $round++) {
        $all = [...$all, ...$keys = keys("round$round", many(1000))];
        // The lease outlasts the test's patience, so waiting one out fails it.
        $variables = ['keys' => $keys, 'options' => ['lease' => 10 * patience()]];
        array_push($results, ...$workers->run($code, $variables));
    }
    show('keys', tally($results, $all));

    $stats = $workers->run('return MC::stats()["request"];');
    foreach (['leases_taken_over', 'abandoned_waits'] as $name) {
        show($name, array_sum(array_column($stats, $name)));
    }
});
?>
--EXPECT--
direct
keys: {"right answers":20,"never built":0,"built again":0,"stored":true}
leases_taken_over: 0
abandoned_waits: 0
twemproxy
keys: {"right answers":20,"never built":0,"built again":0,"stored":true}
leases_taken_over: 0
abandoned_waits: 0
