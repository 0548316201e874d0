<?php

/** What the tests of the host store share. */

declare(strict_types=1);

namespace McProxy\Tests;

require __DIR__ . '/../faults/faults.inc';

// No test waits for these to run out, unless it sets its own.
ini_set('mcproxy.lease', '600');
ini_set('mcproxy.outage_ttl', '600');
// On a slow machine, a hedge would count as a second build, or pass for a takeover.
ini_set('mcproxy.hedge', '0');

/** A host of its own, whose processes share one store. That is large, since keys that share a slot evict each other. */
function host(array $ini = []): Php
{
    return new Php(ini: $ini + ['mcproxy.local_file' => Sandbox::path('store'), 'mcproxy.local_size' => '32M']);
}

/** Requests a page so many times at once, and gives the bodies. $meanwhile runs while they are under way. */
function crowd(Fpm $fpm, string $target, int $count = 16, ?callable $meanwhile = null): array
{
    $sockets = array_map(static fn () => stream_socket_client($fpm->nginx->uri()), range(1, $count));
    foreach ($sockets as $socket) {
        stream_set_timeout($socket, patience());
        fwrite($socket, "GET $target HTTP/1.0\r\n\r\n");
    }
    $meanwhile && $meanwhile();
    return array_map(static fn ($socket) => Response::parse(stream_get_contents($socket))->body, $sockets);
}

/** Code for a page, which holds each request until 16 have come, so that each has a worker of its own. */
function gate(): string
{
    return sprintf(<<<'PHP'
        $gate = fopen(%s, 'a');
        flock($gate, LOCK_EX);
        fwrite($gate, '.');
        $full = 16 * ceil(fstat($gate)['size'] / 16);
        flock($gate, LOCK_UN);
        while (fstat($gate)['size'] < $full) {
            usleep(2000);
        }
        PHP, var_export(Sandbox::file('gate'), true));
}

/** How often each answer was given, in the order of the answers. */
function tally(array $answers): array
{
    $counts = array_count_values($answers);
    ksort($counts);
    return $counts;
}
