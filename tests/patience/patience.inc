<?php

/** What the tests of pauses, cuts and batches share. Settings are the defaults, unless a test names one. */

declare(strict_types=1);

namespace McProxy\Tests;

require_once __DIR__ . '/../support/bootstrap.inc';

const CLASSES = ['Memcached', 'Memcache', 'MC', 'Memcache_Proxy', 'Cache'];

$log = ErrorLog::capture();

/** A host with a store of its own, so that what it learns of a server stays with it. */
function ownHost(array $ini = []): Php
{
    return Php::providing($ini + ['mcproxy.local_file' => Sandbox::path('store')]);
}

/** A worker with a Caller in $cache, and in $k a prefix for keys that only its host uses. */
function caller(string $class, Php $host): Worker
{
    $worker = new Worker($host);
    $worker->run(
        'require $file; $cache = new McProxy\Tests\Caller($class);',
        ['file' => __DIR__ . '/Caller.inc', 'class' => $class, 'k' => "$class." . spl_object_id($host) . '.'],
    );
    // An object's id is unique only while it lives.
    Sandbox::atExit(static fn () => $host);
    return $worker;
}

/** @return array<string, Php> a host for each class */
function hosts(array $ini = [], array $classes = CLASSES): array
{
    return array_map(static fn () => ownHost($ini), array_flip($classes));
}

/** @return array<string, Worker> a worker on each host, by default one for each class */
function callers(?array $hosts = null): array
{
    $hosts ??= hosts();
    return array_combine(array_keys($hosts), array_map(caller(...), array_keys($hosts), $hosts));
}

/** Has all the workers begin the code, at once or at a moment on the clock of now(). */
function beginAll(array $workers, string $code, array $variables = [], float $at = 0.0): array
{
    return array_map(static fn (Worker $worker) => $worker->begin($code, $variables, $at), $workers);
}

function results(array $workers): array
{
    return array_map(static fn (Worker $worker) => $worker->result(), $workers);
}

function runAll(array $workers, string $code, array $variables = []): array
{
    return results(beginAll($workers, $code, $variables));
}

/** Shows the result that all the classes share, or else each one's. */
function showAll(string $label, array $results): void
{
    show($label, count(array_unique(array_map(serialize(...), $results))) === 1 ? current($results) : $results);
}

/** Runs the code while the server cannot be reached, and then begins a new request. The server keeps its items. */
function inCut(Relay $relay, array $workers, string $code): array
{
    $relay->stop();
    $results = runAll($workers, $code);
    $relay->restart();
    runAll($workers, '$cache = $cache->nextRequest();');
    return $results;
}

/** What the server calls a class's key. */
function itemName(string $class, string $key): string
{
    return $class === 'Cache' ? "mcp1:=:=$key" : $key;
}

function resumeAt(Server $server, float $moment): void
{
    sleepUntil($moment);
    $server->resume();
}
