--TEST--
Seeded interleavings of real calls keep the promises of leases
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
$ends = array_map(intval(...), explode('-', getenv('MCPROXY_SEEDS') ?: '1-30'));
$events = [];

foreach (range($ends[0], end($ends)) as $seed) {
    $play = (new Scheduler($stage, new Weather($seed)))->run(...Promise::cases());
    if ($play->broken) {
        echo $play->trace[0], "\nBroken: ", implode('; ', array_keys($play->broken)), "\n";
        exit(implode("\n", array_slice($play->trace, -150)));
    }
    $events += $play->events;
}
ksort($events);
echo "Covered:\n", implode("\n", array_keys($events)), "\n\n";

$again = (new Scheduler($stage, new Weather($seed)))->run();
echo $again->trace === $play->trace ? 'A seed replays' : 'A seed does not replay', "\n";
?>
--EXPECT--
Covered:
builders side by side
builds without a lease
delete
evictions
exits
expire
expiries during a build
fenced builds
get
getMulti
killed builders
kills between requests
lost claims
releases
remember
rememberMulti
results handed over
set
stale answers
stores after a takeover
stores for a failing key
takeovers
values too large
waits
waits ended by two voided claims

A seed replays
