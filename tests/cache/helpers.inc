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

/** A worker on a host of its own, with the default namespace in $cache. */
function elsewhere(): Worker
{
    $worker = new Worker(host());
    $worker->run('$cache = new McProxy\Cache();');
    return $worker;
}
