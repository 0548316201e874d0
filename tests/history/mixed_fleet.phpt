--TEST--
Histories keep the guarantees when one of the two hosts runs the last release
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('last release', 'fpm');
?>
--FILE--
<?php
// MCPROXY_SEEDS=1-200 plays those seeds instead, each with the features that it has in seeds.phpt.
namespace McProxy\Tests\History;

use function McProxy\Tests\isUnderValgrind;

require __DIR__ . '/bootstrap.inc';

const PLAYS = [
    ['MC', 'nesting', 'slow builds', 'a counter'],
    ['Cache', 'late tags', 'batches', 'slow builds', 'a counter'],
    ['Cache', 'nesting', 'early tags', 'late tags', 'clear', 'two servers', 'slow builds in FPM'],
    ['MC in Cache', 'nesting', 'late tags', 'twemproxy', 'kills', 'slow builds in FPM', 'a counter'],
];
const WANTED = ['results handed over', 'hedges', 'late tags that outlived other tags', 'late tags overtaken', 'steps by incr'];

$totals = new Totals();
// Under valgrind, too few calls are made to meet each race.
$wanted = isUnderValgrind() ? ['steps by incr'] : WANTED;
$unmet = fn () => array_diff($wanted, array_keys(array_filter($totals->events)));
$play = function (array $plays) use ($totals): void {
    foreach ((new Season('mixed'))->play($plays) as $outcome) {
        $totals->add($outcome);
        echo '.';
    }
};

if (getenv('MCPROXY_SEEDS')) {
    $ends = array_map(intval(...), explode('-', getenv('MCPROXY_SEEDS')));
    $play(array_map(Features::ofSeed(...), range($ends[0], end($ends))));
}
// Each event needs its race, which one round nearly always has.
for ($seed = 1; $unmet() && $seed <= 8; $seed++) {
    $play(array_map(fn (array $names) => new Features($seed, $names), PLAYS));
}
echo "\nViolations: ", count($totals->violations), "\n";
echo 'Never happened: ', implode(', ', $unmet()) ?: 'nothing', "\n";
?>
--EXPECTF--
%r\.+%r
Violations: 0
Never happened: nothing
