--TEST--
The seeds that the tests play meet every pair of features that can go together, and no seed has a pair that cannot
--FILE--
<?php
namespace McProxy\Tests\History;

require __DIR__ . '/bootstrap.inc';

/** @return iterable<array{string, string}> */
function pairs(): iterable
{
    foreach (Features::CHOICES as $i => $choices) {
        foreach ($choices as $one) {
            foreach (array_merge(...array_slice(Features::CHOICES, $i + 1)) as $other) {
                yield [$one, $other];
            }
        }
    }
}

/** @return list<string> the pairs that are met although they conflict, or else never */
function wrongPairs(int $seeds): array
{
    $plays = array_map(Features::ofSeed(...), range(1, $seeds));
    $wrong = [];
    foreach (pairs() as [$one, $other]) {
        $isMet = array_filter($plays, fn (Features $play) => $play->has($one) && $play->has($other)) !== [];
        if ($isMet === in_array($other, Features::CONFLICTS[$one] ?? [], true)) {
            $wrong[] = "$one with $other";
        }
    }
    return $wrong;
}

$seeds = Features::coveringSeeds();
echo 'Seeds: ', $seeds <= 20 ? 'at most 20' : $seeds, "\n";
echo 'Wrong in those: ', implode(', ', wrongPairs($seeds)) ?: 'none', "\n";
echo 'Wrong with one seed less: ', wrongPairs($seeds - 1) ? 'some' : 'none', "\n";
echo 'Wrong in 500 seeds: ', implode(', ', wrongPairs(500)) ?: 'none', "\n";
?>
--EXPECT--
Seeds: at most 20
Wrong in those: none
Wrong with one seed less: some
Wrong in 500 seeds: none
