<?php

/** Programs that gain nothing from a wait. Each calls $meanwhile where another request is to come in between. */

declare(strict_types=1);

namespace McProxy\Tests\Harmless;

use McProxy\Tests\Plain;

/** Long enough for the guard to take it for slow. */
function work(): void
{
    usleep(25000);
}

function build(Plain $cache, string $key, callable $meanwhile): void
{
    if ($cache->get($key) === false) {
        $meanwhile();
        work();
        $cache->set($key, 'built');
    }
}

function page(Plain $cache, string $key, callable $callApi): void
{
    if ($cache->get($key) === false) {
        $callApi();
        $cache->set($key, 'from the API');
    }
}

/** @return resource locked until it is freed */
function lock()
{
    flock($file = fopen($GLOBALS['lockFile'], 'c'), LOCK_EX);
    return $file;
}

function keyThenLock(Plain $cache, string $key, callable $meanwhile): void
{
    build($cache, $key, static function () use ($meanwhile): void {
        $meanwhile();
        fclose(lock());
    });
}

function lockThenKey(Plain $cache, string $key, callable $meanwhile): void
{
    $lock = lock();
    build($cache, $key, $meanwhile);
    fclose($lock);
}

function listPage(Plain $cache, string $key, callable $meanwhile): void
{
    $cache->getMulti($keys = ["$key.1", "$key.2", "$key.3"]);
    $meanwhile();
    work();
    $cache->setMulti(array_fill_keys($keys, 'row'));
}

function detailPage(Plain $cache, string $key): void
{
    $cache->builds("$key.2", 0);
}

function ownLock(Plain $cache, string $key, callable $meanwhile): void
{
    if ($cache->get($key) === false && $cache->add("$key.lock", 1)) {
        $meanwhile();
        work();
        $cache->set($key, 'built');
        $cache->delete("$key.lock");
    }
}

function storeInShutdown(Plain $cache, string $key, callable $meanwhile): void
{
    if ($cache->get($key) === false) {
        register_shutdown_function(static function () use ($cache, $key, $meanwhile): void {
            $meanwhile();
            work();
            $cache->set($key, 'built');
        });
    }
}

function flag(Plain $cache, string $key, callable $meanwhile): void
{
    $cache->get("banned:$key");
    $meanwhile();
}

function lastSeen(Plain $cache, string $key, callable $meanwhile): void
{
    $cache->get('last-seen');
    $cache->getMulti(['menu']);
    $meanwhile();
    work();
    $cache->set('last-seen', $key);
}

/** Deep enough for the innermost calls to have the same site. */
function recursion(Plain $cache, string $key, callable $meanwhile, int $depth = 16): void
{
    if ($cache->get($key) === false) {
        $depth ? recursion($cache, $key, $meanwhile, $depth - 1) : work();
        $cache->set($key, 'built');
    }
}

function steps(Plain $cache, string $key): \Generator
{
    if ($cache->get($key) === false) {
        yield;
        $cache->set($key, 'built');
    }
}

/** Three miss the key, and the first is abandoned. */
function generators(Plain $cache, string $key): void
{
    $all = array_map(static fn () => (static fn () => yield from steps($cache, $key))(), [1, 2, 3]);
    array_map(static fn (\Generator $one) => $one->current(), $all);
    array_shift($all);
    work();
    array_map(static fn (\Generator $one) => $one->next(), $all);
}

/** As generators(). */
function fibers(Plain $cache, string $key): void
{
    $all = array_map(static fn () => new \Fiber(build(...)), [1, 2, 3]);
    array_map(static fn (\Fiber $one) => $one->start($cache, $key, \Fiber::suspend(...)), $all);
    array_shift($all);
    array_map(static fn (\Fiber $one) => $one->resume(), $all);
}

/** Runs a program as a request, and gives its waits. */
function request(string $program, string $key, bool $isHeld, bool $exits = false): int
{
    $meanwhile = $isHeld ? \McProxy\Tests\checkpoint(...) : static fn () => null;
    return Plain::counts(static function () use ($program, $key, $meanwhile, $exits): void {
        (__NAMESPACE__ . "\\$program")(new Plain('Memcached'), $key, $meanwhile);
        if ($exits) {
            exit;
        }
    }, 'guard_waits')[0];
}
