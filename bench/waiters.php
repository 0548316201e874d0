<?php

/** Many processes on a missing key: how many build it, and how long after the store the others return. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Memcached, Workers};

require __DIR__ . '/support/bootstrap.inc';

const ROUNDS = 100;
const WORKERS = 32;
const COST = 0.3;
const CALL = <<<'PHP'
    $builtAt = null;
    $value = MC::remember($key, 600, function () use (&$builtAt, $key, $id, $cost): string {
        usleep((int) ($cost * 1e6));
        $builtAt = now();
        return "$key by $id";
    });
    return ['value' => $value, 'builtAt' => $builtAt, 'returnedAt' => now()];
    PHP;

$server = Memcached::start()->use();
$workers = new Workers(WORKERS);
$builds = $rightAnswers = $perfectRounds = 0;
$lags = [];

for ($round = 0; $round < ROUNDS; $round++) {
    $results = $workers->run(CALL, ['key' => "page$round", 'cost' => COST]);
    $builders = array_filter(array_column($results, 'builtAt'));
    $right = count(array_keys(array_column($results, 'value'), "page$round by " . array_key_first($builders), true));

    $builds += count($builders);
    $rightAnswers += $right;
    $perfectRounds += (int) (count($builders) === 1 && $right === WORKERS);
    // From the builder's return, so the lag includes the store itself.
    foreach (array_diff_key($results, $builders) as $waiter) {
        $lags[] = $waiter['returnedAt'] - min($builders);
    }
}

printTable([
    ['Rounds with one build', 'Builds a round', 'Right answers', 'Median lag, ms', 'p99 lag, ms'],
    [
        "$perfectRounds of " . ROUNDS,
        sprintf('%.2f', $builds / ROUNDS),
        "$rightAnswers of " . ROUNDS * WORKERS,
        sprintf('%.1f', quantile($lags, 0.5) * 1e3),
        sprintf('%.1f', quantile($lags, 0.99) * 1e3),
    ],
]);
exit($perfectRounds === ROUNDS ? 0 : 1);
