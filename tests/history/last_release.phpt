--TEST--
In random workloads, the history checker finds the faults that the last release is known to have
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('last release');
?>
--FILE--
<?php
namespace McProxy\Tests\History;

require __DIR__ . '/bootstrap.inc';

// Each fault gets only the features that it needs, so that no other can stand in for it.
const FAULTS = [
    'lost' => ['MC', 'a long cut'],
    'nested' => ['Cache', 'nesting', 'early tags'],
    'outdated' => ['Cache', 'prefetch'],
    'overtaken' => ['Cache', 'early tags', 'defer'],
];

$unfound = FAULTS;
// A fault needs its race, which one seed nearly always has.
for ($seed = 1; $unfound && $seed <= 5; $seed++) {
    $plays = array_map(fn (array $names) => new Features($seed, $names), $unfound);
    foreach ((new Season('last release'))->play($plays) as $outcome) {
        $kind = array_search($outcome->features, $plays);
        if (isset($outcome->violations[$kind])) {
            unset($unfound[$kind]);
        }
    }
}
foreach (FAULTS as $kind => $names) {
    echo implode(', ', $names), ': ', isset($unfound[$kind]) ? 'nothing' : $kind, "\n";
}
?>
--EXPECT--
MC, a long cut: lost
Cache, nesting, early tags: nested
Cache, prefetch: outdated
Cache, early tags, defer: overtaken
