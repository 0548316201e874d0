--TEST--
32 processes on one counter average at most 5 round trips a step, and get gives the last count
--INI--
mcproxy.timeout=30
--FILE--
<?php
use McProxy\Tests\{Memcached, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
$workers = new Workers(32);

foreach (['up' => [1, 1], 'down' => [-1, -1], 'steps that cancel' => [1, -1]] as $name => $steps) {
    MC::set('n', 10000);
    $trips = $astray = 0;
    for ($round = 1; $round <= 5; $round++) {
        $trips += array_sum($workers->run(<<<'PHP'
            $before = MC::stats()['request']['round_trips'];
            for ($i = 0; $i < 20; $i++) {
                MC::increment('n', $steps[($id + $i) % 2]);
            }
            return MC::stats()['request']['round_trips'] - $before;
            PHP, ['steps' => $steps]));
        $astray += MC::get('n') !== 10000 + $round * 320 * array_sum($steps);
    }
    $average = $trips / 3200;
    show($name, $average <= 5 ? 'cheap' : $average, $astray);
}
?>
--EXPECT--
up: "cheap" 0
down: "cheap" 0
steps that cancel: "cheap" 0
