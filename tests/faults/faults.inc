<?php

/** What the tests of faults share. Only a call that is meant to time out has a short timeout. */

declare(strict_types=1);

namespace McProxy\Tests;

require_once __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', patience() . 's');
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

/** Gives a function that starts a worker, or whatever a closure starts, with a C file preloaded. */
function shimmed(string $source): \Closure
{
    $shim = Sandbox::path(basename($source, '.c') . '.so');
    $compiler = new Process(['cc', '-shared', '-fPIC', '-o', $shim, $source, '-ldl']);
    $compiler->wait();
    echo $compiler->output();

    // PHP is started through the checker, if there is one, so the shim goes in front of that.
    $checker = (string) getenv('MCPROXY_CHECKER');
    chmod($wrapper = Sandbox::file('preload', "#!/bin/sh\nLD_PRELOAD=$shim exec $checker \"\$@\"\n"), 0700);

    return static function (Php|\Closure $what) use ($wrapper, $checker): object|array {
        putenv("MCPROXY_CHECKER=$wrapper");
        $started = $what instanceof Php ? new Worker($what) : $what();
        putenv("MCPROXY_CHECKER=$checker");
        return $started;
    };
}
