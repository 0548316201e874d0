<?php

declare(strict_types=1);

namespace McProxy\Tests;

require_once __DIR__ . '/../support/bootstrap.inc';

// These tests count. On a busy machine, a timeout would only change the counts.
ini_set('mcproxy.timeout', patience() . 's');

/** For a test that needs writes to share a round trip, which they do not on libmemcached. */
function batchWritesTogether(): void
{
    if (ini_get('mcproxy.transport') === 'libmemcached') {
        ini_set('mcproxy.transport', 'auto');
    }
}

/** @return list<string> */
function keys(string $prefix, int $count): array
{
    return array_map(static fn (int $number): string => "$prefix:$number", range(1, $count));
}

/** A builder, whose values tell their keys apart. */
function values(array $keys): array
{
    return array_combine($keys, array_map(static fn (string $key): string => "value of $key", $keys));
}

/** Makes stale values of the keys, behind the extension's back. */
function plantStale(CacheServer $server, array $keys): void
{
    foreach ($keys as $key) {
        $server->client()->plant($key, 'old', timeout: 600, age: 700);
    }
}

/** A count that is too high shows itself. */
function atMost(int $limit, int $count): string
{
    return $count <= $limit ? "at most $limit" : (string) $count;
}

/** A large size, less under a memory checker. */
function many(int $count): int
{
    return getenv('MCPROXY_CHECKER') ? intdiv($count, 20) : $count;
}

/** The cause of MC's last error, without the server's address. */
function cause(): ?string
{
    return \MC::lastError() === null ? null : preg_replace('/^127\.0\.0\.1:\d+:? /', '', \MC::lastError());
}

/**
 * Runs a test on a memcached with these options, and then on another behind twemproxy.
 *
 * @param callable(Memcached): void $test
 */
function directAndProxied(callable $test, string ...$options): void
{
    echo "direct\n";
    $test(Memcached::start(...$options)->use());
    echo "twemproxy\n";
    Twemproxy::before($server = Memcached::start(...$options))->use();
    $test($server);
}

/**
 * Has a worker call rememberMulti($keys, ...$options), once it has loaded this file.
 * It gives whether its answer was right, and the keys that it built.
 */
const REMEMBER = <<<'PHP'
    $built = [];
    $answer = MC::rememberMulti($keys, 600, function (array $missing) use (&$built) {
        $built = array_merge($built, $missing);
        return McProxy\Tests\values($missing);
    }, ...$options ?? []);
    return ['right' => $answer === McProxy\Tests\values($keys), 'built' => $built];
    PHP;

function batchWorkers(int $count): Workers
{
    $workers = new Workers($count, new Php(ini: ['memory_limit' => -1]));
    $workers->run('require_once $file;', ['file' => __FILE__]);
    return $workers;
}

/** Sums up what workers gave for REMEMBER. */
function tally(array $results, array $keys): array
{
    $built = array_merge(...array_column($results, 'built'));
    return [
        'right answers' => count(array_filter(array_column($results, 'right'))),
        'never built' => count(array_diff($keys, $built)),
        'built again' => count($built) - count(array_flip($built)),
        'stored' => \MC::getMulti($keys) === values($keys),
    ];
}
