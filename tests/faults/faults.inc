<?php

/** What the tests of faults share. Only a call that is meant to time out has a short timeout. */

declare(strict_types=1);

namespace McProxy\Tests;

require_once __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', (string) patience());
$log = ErrorLog::capture();

/** Prints a call's result and its lastError(), less the server's address. */
function showCall(string $label, mixed $result, ?\Memcache $client = null): void
{
    $error = $client ? $client->lastError() : \MC::lastError();
    $cause = $error === null ? '' : ' - ' . preg_replace('/^\S+: /', '', $error);
    echo "$label: ", json_encode($result), "$cause\n";
}

function withTimeout(float $seconds, callable $call): mixed
{
    $usual = ini_set('mcproxy.timeout', (string) $seconds);
    try {
        return $call();
    } finally {
        ini_set('mcproxy.timeout', $usual);
    }
}

/** A key that mcproxy.servers places on the server. */
function keyOn(Server $server, string $prefix = 'key'): string
{
    $pool = new \Memcache_Proxy();
    for ($number = 0; $pool->findServer("$prefix$number") !== $server->name(); $number++) {
        continue;
    }
    return "$prefix$number";
}
