--TEST--
Where a proxy lets reads overtake writes, each key is built once and writes are right
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/batches.inc';

$server = Memcached::start();
Twemproxy::withConnections(4, $server)->use();
$options = ['lease' => 10 * patience()];

foreach ([1, 4] as $count) {
    $workers = batchWorkers($count);
    foreach (['cold', 'stale'] as $state) {
        $results = $all = [];
        for ($round = 0; $round < 5; $round++) {
            $all = [...$all, ...$keys = keys("$count:$state:$round", 100)];
            if ($state === 'stale') {
                plantStale($server, $keys);
            }
            // With no stale time, those who lose a claim wait for the new value.
            $variables = ['keys' => $keys, 'options' => $options + ['stale' => 0]];
            array_push($results, ...$workers->run(REMEMBER, $variables));
        }
        show("$state, $count at once", tally($results, $all));
    }
}

$wrong = [];
$keys = keys('written', 100);
for ($round = 0; $round < 10; $round++) {
    $values = array_fill_keys($keys, "round $round");
    $counts = array_fill_keys($keys, 100 * $round);
    $checks = [
        'set' => MC::set($values) && MC::getMulti($keys) === $values,
        'set of counts' => MC::set($counts) && MC::getMulti($keys) === $counts,
        'step' => MC::increment($keys[99]) === 100 * $round + 1,
        'delete' => MC::delete($keys) && MC::getMulti($keys) === [],
    ];
    array_push($wrong, ...array_keys($checks, false));
}
show('wrong writes', $wrong);
?>
--EXPECT--
cold, 1 at once: {"right answers":5,"never built":0,"built again":0,"stored":true}
stale, 1 at once: {"right answers":5,"never built":0,"built again":0,"stored":true}
cold, 4 at once: {"right answers":20,"never built":0,"built again":0,"stored":true}
stale, 4 at once: {"right answers":20,"never built":0,"built again":0,"stored":true}
wrong writes: []
