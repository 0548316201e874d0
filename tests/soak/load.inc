<?php

/** What the two soaks share. */

declare(strict_types=1);

namespace McProxy\Tests;

require __DIR__ . '/../support/bootstrap.inc';

const ROUND_SECONDS = 3;
/** The page logs this for one in ten. */
const DEFERRED_LINE = '/^A deferred build ran/';

function verdict(bool $passed, string $format, int|float ...$figures): bool
{
    vprintf(($passed ? 'ok    ' : 'FAIL  ') . "$format\n", $figures);
    return $passed;
}

/** @return array{int, int} the requests that were answered, and those that failed */
function loadWhile(Fpm $fpm, string $query, callable $fault): array
{
    $url = $fpm->nginx->url("/page.php?$query");
    $wrk = new Process([Process::find('wrk'), '-t1', '-c16', '-d' . ROUND_SECONDS, $url]);
    $fault();
    if ($wrk->wait() !== 0 || !preg_match('/(\d+) requests in/', $wrk->output(), $answered)) {
        throw new \RuntimeException("wrk failed:\n{$wrk->output()}");
    }
    preg_match_all('/(?:responses:|connect|read|write) (\d+)/', $wrk->output(), $failed);
    return [(int) $answered[1], (int) array_sum($failed[1])];
}

function startSite(int $workers, array $settings = []): Fpm
{
    $settings += ['mcproxy.timeout' => 0.1, 'display_errors' => 0, 'log_errors' => 1];
    $settings += ['mcproxy.provides' => 'memcached, memcache', 'memcached.sess_lock_expire' => 2];
    $settings += ['memcache.lock_timeout' => 1, 'mcproxy.guard_misses' => '1ms'];
    $php = new Php(Php::has('opcache') ? ['mcproxy', 'opcache'] : ['mcproxy'], $settings);
    return Fpm::start($workers, $php, __DIR__ . '/www');
}

/** @return array{int, array<string, array>} its process id and its MC::stats() */
function askAWorker(Fpm $fpm): array
{
    return json_decode($fpm->get('/stats.php')->body, true, flags: JSON_THROW_ON_ERROR);
}
