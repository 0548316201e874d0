<?php

/** Run by scripts/soak, whose usage says what it checks. */

declare(strict_types=1);

namespace McProxy\Tests;

require __DIR__ . '/load.inc';

const WORKERS = 4;
/** The share of the requests after which the workers count as warm. */
const WARM_UP = 0.2;
const ALLOWED_GROWTH_KB = 512;
/** So little that the warm-up fills it. Copies that were still being added would look like a leak. */
const DECODED_KB = 256;
const ALLOWED_RATIO = 25;
/** A build stores nothing while the server of one of its tags is out. */
const EXPECTED_LINES = '/^mcproxy: (\S+ is (unavailable:|back after) |Key sha256:\w+ is failing: eight builds)/';

function outage(Memcached $server, bool $stalls): void
{
    usleep(500_000);
    $stalls ? $server->pause() : $server->stop();
    usleep(300_000);
    $stalls ? $server->resume() : $server->restart();
}

/** @return array<int, array<string, int|float>> by process: its counters, private memory in KB and descriptors */
function survey(Fpm $fpm): array
{
    $workers = [];
    waitFor('every worker to answer', static function () use ($fpm, &$workers): bool {
        [$pid, ['worker' => $counters]] = askAWorker($fpm);
        $workers[$pid] = $counters;
        return count($workers) === WORKERS;
    });
    foreach ($workers as $pid => &$worker) {
        preg_match('/^RssAnon:\s*(\d+)/m', file_get_contents("/proc/$pid/status"), $memory);
        $worker += ['memory' => (int) $memory[1], 'descriptors' => count(scandir("/proc/$pid/fd")) - 2];
    }
    ksort($workers);
    return $workers;
}

/** @param list<Memcached> $servers */
function soak(array $servers, int $wanted): bool
{
    $log = ErrorLog::capture();
    $fpm = startSite(WORKERS, ['mcproxy.decoded_size' => DECODED_KB . 'K']);
    $requests = $failed = 0;
    $warm = null;

    for ($round = 0; $requests < $wanted || $round < 6; $round++) {
        $warm ??= $round >= 3 && $requests >= $wanted * WARM_UP ? survey($fpm) : null;
        $counts = loadWhile($fpm, '', static fn () => outage($servers[$round % 3], $round % 4 === 3));
        $requests += $counts[0];
        $failed += $counts[1];
        fprintf(STDERR, "%d requests\r", $requests);
    }
    $last = survey($fpm);
    $warm ??= throw new \RuntimeException('The run was over before the workers were warm');
    $lines = $log->lines();
    $deferred = preg_grep(DEFERRED_LINE, $lines);
    $complaints = preg_grep(EXPECTED_LINES, array_diff_key($lines, $deferred), PREG_GREP_INVERT);
    array_map(static fn (string $line) => print("$line\n"), array_slice($complaints, 0, 20));

    $total = static fn (string $name): int => array_sum(array_column($last, $name));
    $most = static fn (array $workers, string $name): int => max(array_column($workers, $name));
    $growth = max(array_map(static fn (array $a, array $b): int => $b['memory'] - $a['memory'], $warm, $last));
    $descriptors = [$most($warm, 'descriptors'), $most($last, 'descriptors')];
    $values = $total('hits') + $total('stale_hits');

    return !in_array(false, [
        verdict($failed === 0, '%d requests, %d failed', $requests, $failed),
        verdict($total('errors') > 0, '%d outages, %d calls failed by them', $round, $total('errors')),
        verdict($values > 0 && !$complaints, '%d values checked, %d complaints logged', $values, count($complaints)),
        verdict($total('decoded_hits') > 0, '%d were decoded copies', $total('decoded_hits')),
        verdict($deferred !== [], 'about %d deferred builds', 10 * count($deferred)),
        verdict(array_keys($warm) === array_keys($last), 'the same %d workers from warm-up to the end', WORKERS),
        verdict($growth <= ALLOWED_GROWTH_KB, 'memory: at most %d KB, grown by %d KB', $most($last, 'memory'), $growth),
        // A worker may be between connections, or still be closing the survey's own.
        verdict($descriptors[1] <= $descriptors[0] + count($servers), 'descriptors: %d, then %d', ...$descriptors),
    ], true);
}

/** The best of several runs. */
function timeOfGetMulti(array $keys): float
{
    $times = [];
    for ($run = 0; $run < 9; $run++) {
        $start = now();
        $values = \MC::getMulti($keys);
        $times[] = now() - $start;
        if (array_values($values) !== $keys) {
            throw new \RuntimeException('getMulti() went wrong: ' . \MC::lastError());
        }
    }
    return min($times);
}

function proportion(): bool
{
    $keys = array_map(static fn (int $number): string => "many:$number", range(1, 100_000));
    array_map(\MC::set(...), $keys, $keys);
    $ratio = timeOfGetMulti($keys) / timeOfGetMulti(array_slice($keys, 0, 10_000));

    return verdict($ratio <= ALLOWED_RATIO, 'getMulti: 100000 keys take %.1f times as long as 10000', $ratio);
}

$servers = [Memcached::start(), Memcached::start(), Memcached::start()];
$servers[0]->use($servers[1], $servers[2]);
$passed = [soak($servers, (int) $argv[1]), proportion()];
exit(in_array(false, $passed, true) ? 1 : 0);
