<?php

/** Run by scripts/soak --history. Its argument is a number of calls. */

declare(strict_types=1);

namespace McProxy\Tests\History;

use function McProxy\Tests\now;

require __DIR__ . '/../history/bootstrap.inc';

/** @return iterable<Features> */
function seedsUntil(int $calls, Totals $totals): iterable
{
    for ($seed = 1; $totals->calls < $calls; $seed++) {
        yield Features::ofSeed($seed);
    }
}

$start = now();
$totals = new Totals();
foreach ((new Season())->play(seedsUntil((int) $argv[1], $totals)) as $outcome) {
    $totals->add($outcome);
    fprintf(STDERR, "%d calls\r", $totals->calls);
}

printf("%d calls of %d seeds were checked in %.0f s\n", $totals->calls, $totals->plays, now() - $start);
foreach ($totals->events as $event => $count) {
    printf("%14d %s\n", $count, $event);
}
foreach ($totals->violations as $kind => $plays) {
    echo "FAIL  $kind, in $plays seeds\n";
}
echo $totals->violations ? '' : "ok    no violation\n";
exit($totals->violations ? 1 : 0);
