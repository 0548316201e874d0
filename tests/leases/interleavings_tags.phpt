--TEST--
In seeded interleavings with evictions, nothing undoes deleteTags(), expireTags() or clear()
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
// The simulated clocks count microseconds.
McProxy\Tests\Skip::unless('64-bit integers');
?>
--FILE--
<?php
// MCPROXY_SEEDS=1-200 plays more seeds, and MCPROXY_SEEDS=17 replays one.
namespace McProxy\Tests\Simulation;

require __DIR__ . '/simulation/bootstrap.inc';

$stage = new Stage();
$ends = array_map(intval(...), explode('-', getenv('MCPROXY_SEEDS') ?: '1-12'));
$events = [];

foreach (range($ends[0], end($ends)) as $seed) {
    $play = (new Invalidations($stage, $seed))->run();
    if ($play->broken) {
        echo "Seed $seed\nBroken: ", implode('; ', array_keys($play->broken)), "\n";
        exit(implode("\n", array_slice($play->trace, -150)));
    }
    $events += $play->events;
}
ksort($events);
echo "Covered:\n", implode("\n", array_keys($events)), "\n\n";

$again = (new Invalidations($stage, $seed))->run();
echo $again->trace === $play->trace ? 'A seed replays' : 'A seed does not replay', "\n";
?>
--EXPECT--
Covered:
clear
clear during a remember
deleteTags
deleteTags during a remember
evicted epochs
evicted mailboxes
evicted namespace markers
evicted steps of epochs
evicted tag markers
evicted values
expireTags
expireTags during a remember
get
hits after clear
hits after deleteTags
hits after expireTags
kills
remember
set
stale answers

A seed replays
