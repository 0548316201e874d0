<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Memcached, Php, Process};

require_once __DIR__ . '/../../tests/support/bootstrap.inc';

spl_autoload_register(static function (string $class): void {
    if (str_starts_with($class, __NAMESPACE__ . '\\')) {
        require __DIR__ . '/' . substr($class, strlen(__NAMESPACE__) + 1) . '.inc';
    }
});

/** One PHP with every client in it, so that all are measured in the same process. */
function phpWithAllClients(array $ini = []): Php
{
    return new Php(['opcache', 'ffi', 'sockets', 'igbinary', 'msgpack', 'memcached', 'memcache', 'mcproxy'], $ini);
}

/**
 * With one thread, no client's connection is luckier than another's. Background threads would add to the server's time,
 * and would preempt a client that shares their CPU.
 */
function quietMemcached(): Memcached
{
    return Memcached::start('-t', '1', '-m', '256', '-I', '2m', '-o', 'no_lru_crawler,no_lru_maintainer');
}

/** Whether --rows, a regular expression, lets a row run. */
function isChosen(string $row, string $default = ''): bool
{
    return preg_match('~' . (getenv('MCPROXY_ROWS') ?: $default) . '~', $row) === 1;
}

/** @param non-empty-list<float> $values */
function quantile(array $values, float $share): float
{
    sort($values);
    return $values[(int) round($share * (count($values) - 1))];
}

/** Runs a command to its end, and gives its output. */
function run(string ...$command): string
{
    $process = new Process($command);
    while ($process->isRunning()) {
        usleep(50000);
    }
    if ($process->wait() !== 0) {
        throw new \RuntimeException("$command[0] failed:\n{$process->output()}");
    }
    return $process->output();
}

/**
 * Keeps this process, and all that it goes on to start, on one CPU. Across two, a round trip is mostly the time that
 * an idle CPU takes to wake, which varies by more than the clients differ.
 */
function shareOneCpu(): void
{
    preg_match('/^Cpus_allowed_list:\s+(\d+)/m', file_get_contents('/proc/self/status'), $allowed);
    run(Process::find('taskset'), '--pid', '--cpu-list', $allowed[1], (string) getmypid());
}

/** The instructions that a command executes in user space. */
function instructions(string ...$command): int
{
    $output = run(Process::find('valgrind'), '--tool=callgrind', '--callgrind-out-file=/dev/null', ...$command);
    preg_match('/Collected : (\d+)/', $output, $match) ?: throw new \RuntimeException("No count in:\n$output");
    return (int) $match[1];
}

/** @param list<list<string>> $rows the first is the heading */
function printTable(array $rows): void
{
    $widths = array_map(
        static fn (int $column): int => max(array_map(strlen(...), array_column($rows, $column))),
        array_keys($rows[0]),
    );
    array_splice($rows, 1, 0, [array_fill(0, count($widths), '---')]);
    foreach ($rows as $row) {
        echo '| ', implode(' | ', array_map(str_pad(...), $row, $widths)), " |\n";
    }
}
