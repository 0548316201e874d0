<?php

/** Plain get and set, Symfony Cache, MC, Cache and the guard while things go wrong. It fails if we miss a target. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\ErrorLog;

require __DIR__ . '/support/bootstrap.inc';

/** In every row, an unrelated page's p99 is to be under this, or else no worse than with plain get and set. */
const UNRELATED = 0.8;
/** Two times that differ by less count as the same: requests come 50 ms apart, and race for the last free worker. */
const NOISE = 0.07;

/** @return list<string> what scripts/bench was given for an option */
function given(string $option): array
{
    $value = strtolower((string) getenv('MCPROXY_' . strtoupper($option)));
    return array_values(array_unique(preg_split('/[\s,]+/', $value, flags: PREG_SPLIT_NO_EMPTY)));
}

/** @return list<string> */
function chosenNames(string $option, array $known): array
{
    if ($unknown = array_diff(given($option), $known)) {
        fprintf(STDERR, "Unknown in --$option: %s. There are: %s\n", implode(', ', $unknown), implode(', ', $known));
        exit(2);
    }
    return given($option) ?: $known;
}

/** @return non-empty-list<int> */
function chosenNumbers(string $option, int ...$defaults): array
{
    if (preg_grep('/^[1-9]\d*$/', given($option), PREG_GREP_INVERT)) {
        fprintf(STDERR, "--%s takes whole numbers above 0\n", $option);
        exit(2);
    }
    return array_map(intval(...), given($option)) ?: $defaults;
}

function figure(int|float|null $score): string
{
    return match (true) {
        $score === null => '-',
        $score === INF => '>' . Trial::PATIENCE,
        is_int($score) => (string) $score,
        default => sprintf('%.2f', $score),
    };
}

/**
 * @param ?array $plain the scores of plain get and set, if it was run
 * @return list<array{string, int|float}> each measure that has a target, and the most that it may be
 */
function targets(Trouble $trouble, Way $way, ?array $plain): array
{
    // A row's own targets are for a caller that has an old value to serve, or is sure to build.
    $targets = $way === Way::Guard ? [] : array_map(null, array_keys($trouble->targets), $trouble->targets);
    if ($plain) {
        $targets[] = ['unrelated', max(UNRELATED, $plain['unrelated'] + NOISE)];
    }
    if ($plain && $trouble->ofPlain < INF) {
        $targets[] = ['builds', $trouble->ofPlain * $plain['builds']];
    }
    return $targets;
}

/** @return list<string> */
function misses(string $trial, array $scores, array $targets): array
{
    $misses = [];
    foreach ($targets as [$measure, $most]) {
        if (($score = $scores[$measure] ?? INF) > $most) {
            $misses[] = sprintf('%s: %s %s, over %s', $trial, Trial::MEASURES[$measure], figure($score), figure($most));
        }
    }
    return $misses;
}

ErrorLog::capture();
$chosen = array_flip(chosenNames('rows', array_keys(Trouble::all() + Probes::all())));
$troubles = array_intersect_key(Trouble::all(), $chosen);
$ways = array_map(Way::from(...), chosenNames('ways', array_column(Way::cases(), 'value')));
$pools = chosenNumbers('pools', 8, 16);
$plans = $missed = [];

foreach ($troubles as $name => $trouble) {
    foreach ($pools as $workers) {
        foreach (array_filter($ways, static fn (Way $way): bool => $way->meets($trouble)) as $way) {
            $plans[] = [$name, $way, $workers];
        }
    }
}
$results = Trial::runAll($plans, chosenNumbers('jobs', 12)[0]);

foreach ($troubles ? $pools : [] as $workers) {
    $rows = [['Row', 'Trouble', ...array_values(Trial::MEASURES)]];
    foreach ($troubles as $name => $trouble) {
        $scores = $results[$workers][$name] ?? [];
        $cell = static fn (string $measure): string => implode(' / ', array_map(
            static fn (Way $way): string => figure($scores[$way->value][$measure] ?? null),
            $ways,
        ));
        $rows[] = [$name, $trouble->title, ...array_map($cell, array_keys(Trial::MEASURES))];

        foreach (array_filter($ways, static fn (Way $way): bool => $way->isOurs() && $way->meets($trouble)) as $way) {
            $targets = targets($trouble, $way, $scores[Way::Plain->value] ?? null);
            array_push($missed, ...misses("$name, $way->value, $workers workers", $scores[$way->value], $targets));
        }
    }
    $names = implode(' / ', array_column($ways, 'value'));
    echo "$workers workers. Each cell has $names. Times are in seconds.\n\n";
    printTable($rows);
    echo "\n";
}

$rows = [['Row', 'Trouble', 'mcproxy', 'Target']];
foreach (array_intersect_key(Probes::all(), $chosen) as $name => [$title, $target, $run]) {
    $rows[] = [$name, $title, figure($score = $run()), (string) $target];
    if ($score > $target) {
        $missed[] = sprintf('%s: %s, over %s', $name, figure($score), $target);
    }
}
if (count($rows) > 1) {
    printTable($rows);
    echo "\n";
}

echo 'Targets missed:', $missed ? "\n  " . implode("\n  ", $missed) : ' none', "\n";
exit($missed ? 1 : 0);
