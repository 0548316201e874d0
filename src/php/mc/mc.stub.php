<?php

/** @generate-class-entries */

/**
 * The site's cache, on the servers in mcproxy.servers or else at MEMCACHE_HOST and MEMCACHE_PORT.
 *
 * The four methods of the userland class declare no return types, so that its subclasses load without a notice.
 */
class MC
{
    /**
     * The value, or false: the key is missing, or its value is stale and you are the one to rebuild it.
     *
     * @return mixed
     * @implementation-alias Memcache_Proxy::get
     */
    public static function get(mixed $key = '')
    {
    }

    /**
     * Stores a value that is fresh for $timeout seconds, and may be served stale for as long again.
     *
     * @param mixed $flag True or MEMCACHE_COMPRESSED compresses a value of any size.
     * @param mixed $timeout 0, or more than 1295999, is 1295999. Negative: the key is removed.
     * @return bool
     * @implementation-alias Memcache_Proxy::set
     */
    public static function set(mixed $key = '', mixed $data = null, mixed $flag = false, mixed $timeout = 3600)
    {
    }

    /**
     * True if the key was there.
     *
     * @return bool
     * @implementation-alias Memcache_Proxy::delete
     */
    public static function delete(mixed $key = '')
    {
    }

    /**
     * Atomically adds to a count, and returns it. False if the key is missing, or holds no whole number.
     *
     * @return int|false
     * @implementation-alias Memcache_Proxy::increment
     */
    public static function increment(mixed $key = '', mixed $increment = 1)
    {
    }

    /**
     * Like increment(). A count stops at 0.
     *
     * @tentative-return-type
     * @implementation-alias Memcache_Proxy::decrement
     */
    public static function decrement(mixed $key = '', mixed $decrement = 1): array|int|false
    {
    }

    /**
     * Like set(), if the key has no fresh value. Of concurrent callers, one gets true.
     *
     * @tentative-return-type
     * @implementation-alias Memcache_Proxy::add
     */
    public static function add(mixed $key, mixed $data, mixed $flag = false, mixed $timeout = 3600): bool
    {
    }

    /**
     * Keys to values, in one round trip per server. A key that get() would answer false for is left out.
     *
     * @tentative-return-type
     * @implementation-alias Memcache_Proxy::getMulti
     */
    public static function getMulti(array $keys): array
    {
    }

    /**
     * The cached value, or else what $build() returns, which is then stored. One process builds at a time; the others
     * are served the old value, or wait if there is none. False and null are cached like any other value.
     *
     * @param int $timeout Seconds that the value is fresh. 0 is the longest, 1295999.
     * @param int|null $stale Seconds after that in which it may be served during a rebuild. Null: $timeout.
     * @param float|null $lease Seconds before another process takes over. Null: mcproxy.lease, or twice the last build.
     * @param float|null $wait Seconds to wait at most before building for oneself. Null: mcproxy.wait.
     * @param bool $staleIfError If $build throws and there is an old value, log the exception and return that.
     * @param float $early Above 0, a caller may rebuild before the value is stale. 1 is usual; INF is now.
     * @tentative-return-type
     * @implementation-alias Memcache_Proxy::remember
     */
    public static function remember(
        string $key,
        int $timeout,
        callable $build,
        ?int $stale = null,
        ?float $lease = null,
        ?float $wait = null,
        bool $staleIfError = false,
        float $early = 0.0
    ): mixed {
    }

    /**
     * remember() for many keys, which come back in the order asked.
     *
     * @param callable $build Takes the keys to build, and returns their values by key. A key that it
     *     leaves out is neither stored nor returned.
     * @tentative-return-type
     * @implementation-alias Memcache_Proxy::rememberMulti
     */
    public static function rememberMulti(
        array $keys,
        int $timeout,
        callable $build,
        ?int $stale = null,
        ?float $lease = null,
        ?float $wait = null,
        bool $staleIfError = false,
        float $early = 0.0
    ): array {
    }

    /**
     * Makes the value stale now, so that one caller rebuilds it while the rest keep it. False if there is none.
     *
     * @tentative-return-type
     * @implementation-alias Memcache_Proxy::expire
     */
    public static function expire(string $key): bool
    {
    }

    /**
     * Counters for this request, this worker and this host, and each server's state and counters by its address.
     *
     * @return array{
     *     request: array<string, int|float>,
     *     worker: array<string, int|float>,
     *     host: array<string, int|float>,
     *     servers: array<string, array<string, int|float|string>>
     * }
     * @tentative-return-type
     * @implementation-alias Memcache_Proxy::stats
     */
    public static function stats(): array
    {
    }

    /**
     * Why the last call failed, or null if it did not. A miss is no failure.
     *
     * @tentative-return-type
     * @implementation-alias MemcachePool::lastError
     */
    public static function lastError(): ?string
    {
    }
}
