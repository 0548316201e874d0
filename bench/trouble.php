<?php

/** Plain get and set, Symfony Cache and mcproxy while things go wrong. It fails if mcproxy misses a target. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\ErrorLog;

require __DIR__ . '/support/bootstrap.inc';

/** @return list<string> */
function chosenRows(): array
{
    $known = array_keys(Trouble::all() + Probes::all());
    $chosen = preg_split('/[\s,]+/', strtolower((string) getenv('MCPROXY_ROWS')), flags: PREG_SPLIT_NO_EMPTY);
    if ($unknown = array_diff($chosen, $known)) {
        fprintf(STDERR, "Unknown row %s. The rows are: %s\n", implode(', ', $unknown), implode(', ', $known));
        exit(2);
    }
    return $chosen ?: $known;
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

/** Whether mcproxy is behind both others by more than noise: a fifth, and 2 in a count or 0.1 s in a time. */
function isWorst(array $results, string $measure): bool
{
    [$plain, $symfony, $ours] = array_column($results, $measure);
    $others = max($plain ?? INF, $symfony ?? INF);
    return $ours > max(1.2 * $others, $others + (is_int($ours) ? 2 : 0.1));
}

ErrorLog::capture();
$chosen = array_flip(chosenRows());
$missed = $worst = [];

$rows = [['Row', 'Trouble', ...array_values(Trial::MEASURES)]];
$rates = [['Row', 'Builds per second of requests']];
foreach (array_intersect_key(Trouble::all(), $chosen) as $name => $trouble) {
    $results = Trial::ofAllWays($name, $trouble);
    $row = [$name, $trouble->title];
    foreach (Trial::MEASURES as $measure => $heading) {
        $row[] = implode(' / ', array_map(figure(...), array_column($results, $measure)));
        if (isWorst($results, $measure)) {
            $worst[] = "$name ($heading)";
        }
    }
    foreach ($trouble->targets as $measure => $target) {
        if (($score = $results[Way::McProxy->value][$measure] ?? INF) > $target) {
            $missed[] = sprintf('%s (%s %s, over %s)', $name, Trial::MEASURES[$measure], figure($score), $target);
        }
    }
    $rows[] = $row;
    if ($trouble->isOutage()) {
        $rate = static fn (int $builds): string => figure(fdiv($builds, Trouble::SECONDS));
        $rates[] = [$name, implode(' / ', array_map($rate, array_column($results, 'builds')))];
    }
}
if (count($rows) > 1) {
    echo "Each cell has plain get and set / Symfony Cache / mcproxy. Times are in seconds.\n\n";
    printTable($rows);
    echo "\nmcproxy is the worst of the three in: ", implode(', ', $worst) ?: 'nothing', "\n\n";
}
if (count($rates) > 1) {
    printTable($rates);
    echo "\n";
}

$rows = [['Row', 'Trouble', 'mcproxy', 'Target']];
foreach (array_intersect_key(Probes::all(), $chosen) as $name => [$title, $target, $run]) {
    $rows[] = [$name, $title, figure($score = $run()), (string) $target];
    if ($score > $target) {
        $missed[] = sprintf('%s (%s, over %s)', $name, figure($score), $target);
    }
}
if (count($rows) > 1) {
    printTable($rows);
    echo "\n";
}

echo 'Targets missed: ', implode(', ', $missed) ?: 'none', "\n";
exit($missed ? 1 : 0);
