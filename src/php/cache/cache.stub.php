<?php

/** @generate-class-entries */

namespace McProxy;

/**
 * A cache on memcached in which one process at a time rebuilds a key.
 *
 * A key is any string but the empty one. A TTL is seconds from now: null is no expiry, and 0 or less deletes. An outage
 * throws nothing: it is a miss or false, and lastError() says why.
 *
 * @strict-properties
 * @not-serializable
 */
final class Cache
{
    /**
     * Contacts no server.
     *
     * @param string|null $servers As in mcproxy.servers, which null means.
     * @param array $options Settings for this object, named without "mcproxy.".
     */
    public function __construct(?string $servers = null, string $namespace = "", array $options = [])
    {
    }

    /** The value if it is fresh, and else $default. */
    public function get(string $key, mixed $default = null): mixed
    {
    }

    /** Keys to values, in the order asked. Misses are left out. */
    public function getMulti(array $keys): array
    {
    }

    public function has(string $key): bool
    {
    }

    /** @param array $tags At most 1000. */
    public function set(string $key, mixed $value, ?int $ttl = null, array $tags = []): bool
    {
    }

    /** True if every value was stored. */
    public function setMulti(array $values, ?int $ttl = null, array $tags = []): bool
    {
    }

    /** Like set(), if the key has no fresh value. Of concurrent callers, one gets true. */
    public function add(string $key, mixed $value, ?int $ttl = null): bool
    {
    }

    /** Gives a fresh value a new TTL. False if there is none. */
    public function touch(string $key, ?int $ttl): bool
    {
    }

    /** Atomically adds to an integer, which keeps its expiry. A missing key starts at $initial + $by, with $ttl. */
    public function increment(string $key, int $by = 1, int $initial = 0, ?int $ttl = null): int|false
    {
    }

    /**
     * The cached value, or else what $build returns, which is then stored. One process builds at a time; the others
     * are served the old value, or wait if there is none.
     *
     * @param callable $build Takes a Build.
     * @param int|null $stale Seconds after the TTL in which the old value may be served. Null: as long again.
     * @param float|null $lease Seconds before another process takes over. Null: mcproxy.lease, or twice the last build.
     * @param float|null $wait Seconds to wait at most before building for oneself. Null: mcproxy.wait.
     * @param bool $staleIfError If $build throws and there is an old value, log the exception and return that.
     * @param float $early Above 0, a caller may rebuild before the value is stale. 1 is usual; INF is now.
     * @param bool $defer If there is an old value, return that, and build after the response has been sent.
     */
    public function remember(
        string $key,
        ?int $ttl,
        callable $build,
        ?int $stale = null,
        ?float $lease = null,
        ?float $wait = null,
        bool $staleIfError = false,
        float $early = 0.0,
        array $tags = [],
        bool $defer = false
    ): mixed {
    }

    /**
     * remember() for many keys, which come back in the order asked.
     *
     * @param callable $build Takes the keys to build and a Build, and returns their values by key.
     */
    public function rememberMulti(
        array $keys,
        ?int $ttl,
        callable $build,
        ?int $stale = null,
        ?float $lease = null,
        ?float $wait = null,
        bool $staleIfError = false,
        float $early = 0.0,
        array $tags = [],
        bool $defer = false
    ): array {
    }

    /** True if the key is gone, or was never there. */
    public function delete(string $key): bool
    {
    }

    public function deleteMulti(array $keys): bool
    {
    }

    /** Deletes every value that has one of the tags, also one that is being built. */
    public function deleteTags(array $tags): bool
    {
    }

    /** Makes the value stale now: one caller of remember() rebuilds it, and the rest keep it. False if there is none. */
    public function expire(string $key): bool
    {
    }

    /** The same for every value that has one of the tags. */
    public function expireTags(array $tags): bool
    {
    }

    /**
     * A lock of this namespace, not yet acquired. Its name never meets a value's key.
     *
     * @param int|null $ttl Seconds for which acquire() takes it. Null: until it is released.
     * @param string|null $owner At most 1000 bytes. Null: a random one.
     */
    public function lock(string $name, ?int $ttl = null, ?string $owner = null): Lock
    {
    }

    /** Deletes every value of this namespace, and frees its locks. */
    public function clear(): bool
    {
    }

    /** Why this object's last call failed, or null if it did not. A miss is no failure. */
    public function lastError(): ?string
    {
    }

    /**
     * Counts for this request, this worker and this host, and for each server. They cover all of mcproxy's classes.
     */
    public static function stats(): array
    {
    }

    /**
     * Checks the set-up and the servers, within one timeout. A check that fails says why, and what to do.
     *
     * @return list<array{check: string, ok: bool, message: string}>
     */
    public static function diagnose(): array
    {
    }

    /**
     * For a process that serves many requests or jobs, after each: runs deferred builds, gives up claims, drops what
     * was fetched ahead, and restarts the request's statistics.
     */
    public static function endRequest(): void
    {
    }

    /** The shutdown function that runs deferred builds. */
    private static function afterResponse(bool $last = false): void
    {
    }
}

/**
 * What a builder is given, to say how its result is to be stored.
 *
 * @strict-properties
 * @not-serializable
 */
final class Build
{
    private function __construct()
    {
    }

    /** Replaces the TTL that remember() was given. */
    public function ttl(?int $ttl): void
    {
    }

    /** Adds to the tags that remember() was given. */
    public function tag(string ...$tags): void
    {
    }

    /** Has the result returned, and not stored. */
    public function skip(): void
    {
    }
}

/**
 * A lock across hosts. It is not released when this object goes. An outage gives false or null, and the cache's
 * lastError() says why.
 *
 * @strict-properties
 * @not-serializable
 */
final class Lock
{
    /** Does not wait. False if anyone holds it, its own owner included. */
    public function acquire(): bool
    {
    }

    /** Gives it a new TTL, if its owner holds it. */
    public function refresh(?int $ttl): bool
    {
    }

    /** Frees it, if its owner holds it. */
    public function release(): bool
    {
    }

    /** Frees it, whoever holds it. */
    public function forceRelease(): bool
    {
    }

    /** With this, Cache::lock() gives the same lock in another process. */
    public function owner(): string
    {
    }

    /** The owner that holds it now, if any. */
    public function holder(): ?string
    {
    }
}
