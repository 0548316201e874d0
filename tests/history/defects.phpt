--TEST--
In random workloads, the history checker finds the violations that each defect of a server leads to
--FILE--
<?php
namespace McProxy\Tests\History;

require __DIR__ . '/bootstrap.inc';

$cases = [
    [Defect::CasIgnoresToken, ['Cache', 'a counter'], ['step lost', 'count shared']],
    [Defect::AddOverwrites, ['Cache'], ['lock shared']],
    [Defect::DeleteKeepsItem, ['MC', 'nesting'], ['outdated', 'overtaken', 'nested']],
    [Defect::SetExpiresAtOnce, ['MC'], ['lost']],
];

foreach ($cases as [$defect, $names, $wanted]) {
    $found = [];
    // A violation needs its race, which most seeds have.
    for ($seed = 1; array_diff($wanted, $found) && $seed <= 20; $seed++) {
        foreach ((new Season($defect))->play([new Features($seed, $names)]) as $outcome) {
            array_push($found, ...array_keys($outcome->violations));
        }
    }
    echo "$defect->name: ", implode(', ', array_intersect($wanted, $found)), "\n";
}
?>
--EXPECT--
CasIgnoresToken: step lost, count shared
AddOverwrites: lock shared
DeleteKeepsItem: outdated, overtaken, nested
SetExpiresAtOnce: lost
