--TEST--
Histories of real processes on two hosts keep the guarantees, whichever two features meet
--FILE--
<?php
// MCPROXY_SEEDS=1-200 plays more seeds, and MCPROXY_SEEDS=17 one. Its processes race anew each time.
namespace McProxy\Tests\History;

require __DIR__ . '/bootstrap.inc';

$ends = array_map(intval(...), explode('-', getenv('MCPROXY_SEEDS') ?: '1-' . Features::coveringSeeds()));
$seeds = range($ends[0], end($ends));
$totals = new Totals();
// A few seeds need not have every feature.
$unmet = fn () => count($seeds) < Features::coveringSeeds() ? [] : $totals->unmet();

// Each event needs its race, and the rarest happens about five times in a round.
$rounds = 0;
do {
    foreach ((new Season())->play(array_map(Features::ofSeed(...), $seeds)) as $outcome) {
        $totals->add($outcome);
        // A test that prints nothing for a minute is taken to hang.
        echo '.';
    }
} while ($unmet() && ++$rounds < 3);
echo "\nViolations: ", count($totals->violations), "\n";
echo 'Never happened: ', implode(', ', $unmet()) ?: 'nothing', "\n";
?>
--EXPECTF--
%r\.+%r
Violations: 0
Never happened: nothing
