<?php

declare(strict_types=1);

namespace McProxy\Tests;

require_once __DIR__ . '/../support/bootstrap.inc';

// The scripted servers are slow on a busy machine, and nothing here is about timeouts.
ini_set('mcproxy.timeout', patience() . 's');

/** As an expiry, a Unix time that has passed. The key is then filed under the next second. */
const PAST = 1500000000;

function openDb(CacheServer $server, \memcachedb $db = new \memcachedb()): \memcachedb
{
    $db->addServer($server->host, $server->port);
    return $db;
}

/** A worker that has the server in $db. */
function dbWorker(CacheServer $server): Worker
{
    $worker = new Worker();
    $worker->run('$db = new memcachedb(); $db->addServer("127.0.0.1", $port);', ['port' => $server->port]);
    return $worker;
}

/** Lists keys in the index under any second, as either class does. */
function fileUnder(CacheServer $server, int $second, string ...$keys): void
{
    $count = (int) $server->client()->get("db_$second")?->bytes;
    foreach ($keys as $key) {
        $server->client()->set("db_{$second}_" . ++$count, $key);
    }
    $server->client()->set("db_$second", (string) $count, 768);
}

/** Stores values as the userland class leaves them, due at any second. */
function plantOld(CacheServer $server, int $second, string ...$keys): void
{
    foreach ($keys as $key) {
        $server->client()->set($key, 'old');
    }
    fileUnder($server, $second, ...$keys);
}

/** The same with the deadline records of the native class. */
function plantDated(CacheServer $server, int $second, string ...$keys): void
{
    plantOld($server, $second, ...$keys);
    foreach ($keys as $key) {
        $server->client()->set("db_due_$key", "$second $second " . crc32('old'));
    }
}

/** Spares the wait for the locks of processes that are gone. */
function lapseLocks(MemcacheDbServer $server): void
{
    foreach (preg_grep('/^db_lock_/', $server->keys()) as $lock) {
        $server->client()->set($lock, (string) (time() - 1));
    }
}

/** Waits for the last second in the index that is less than a minute away. */
function awaitFiled(MemcacheDbServer $server): void
{
    $seconds = array_map(intval(...), preg_filter('/^\D*_(\d{10})$/', '$1', $server->keys()));
    $last = max([0, ...array_filter($seconds, static fn (int $second): bool => $second < time() + 60)]);
    waitFor('the last deadline', static fn (): bool => microtime(true) >= $last);
}

/** Waits until the server has received a request. */
function awaitRequest(ScriptedServer $server, string $pattern): void
{
    waitFor($pattern, static fn (): array => preg_grep($pattern, $server->requests()));
}

/** The server's keys on one line, with T for each time. */
function listKeys(MemcacheDbServer $server): string
{
    return implode(' ', preg_replace('/\d{10}/', 'T', $server->keys()));
}

function describe(array $report): string
{
    return "deleted $report[deleted], kept $report[kept], " . ($report['complete'] ? 'complete' : 'incomplete');
}
