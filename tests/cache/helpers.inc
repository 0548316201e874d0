<?php

/** What the tests of McProxy\Cache share. */

declare(strict_types=1);

namespace McProxy\Tests;

require __DIR__ . '/../host/host.inc';

/** Prints the error with which each call is refused. */
function refusals(callable ...$calls): void
{
    foreach ($calls as $call) {
        try {
            show('Accepted', $call());
        } catch (\Throwable $error) {
            echo $error::class, ': ', str_replace('McProxy\\', '', $error->getMessage()), "\n";
        }
    }
}

/**
 * Lets workers that have $cache step a counter until it has moved to incr.
 *
 * @return list<int> the counts that they were told
 */
function contend(Workers $workers, CacheServer $server, string $key): array
{
    $counts = [];
    waitFor('contention', function () use ($workers, $server, $key, &$counts): bool {
        $code = 'return array_map(fn () => $cache->increment($key, ttl: 600), range(1, 50));';
        $counts = array_merge($counts, ...$workers->run($code, ['key' => $key]));
        return (new Shadow($key))->steps($server) > 0;
    });
    return $counts;
}

/** A worker on a host of its own, with the default namespace in $cache. */
function elsewhere(): Worker
{
    $worker = new Worker(host());
    $worker->run('$cache = new McProxy\Cache();');
    return $worker;
}
