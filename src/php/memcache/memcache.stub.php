<?php

/** @generate-class-entries */

/** @var int */
const MEMCACHE_COMPRESSED = 2;

/** @var int */
const MEMCACHE_USER1 = 0x10000;

/** @var int */
const MEMCACHE_USER2 = 0x20000;

/** @var int */
const MEMCACHE_USER3 = 0x40000;

/** @var int */
const MEMCACHE_USER4 = 0x80000;

/** @var int */
const MEMCACHE_HAVE_SESSION = 0;

/**
 * The parent of Memcache. Its connect() and addServer() take a UDP port among their arguments.
 *
 * Where pecl/memcache is loaded, the class is that extension's.
 */
class MemcachePool
{
    /**
     * Adds a server as addServer() does, and checks that it answers.
     *
     * @param string $host
     * @param int|null $tcp_port
     * @param int $udp_port Ignored: everything goes over TCP.
     * @param bool $persistent Ignored.
     * @param int $weight
     * @param float|null $timeout
     * @param int $retry_interval Ignored.
     * @return bool
     */
    public function connect(
        $host,
        $tcp_port = null,
        $udp_port = 0,
        $persistent = true,
        $weight = 1,
        $timeout = null,
        $retry_interval = 15
    ) {
    }

    /**
     * Like Memcache::addServer().
     *
     * @param string $host
     * @param int|null $tcp_port
     * @param int $udp_port Ignored: everything goes over TCP.
     * @param bool $persistent Ignored.
     * @param int $weight
     * @param float|null $timeout
     * @param int $retry_interval Ignored.
     * @param bool $status
     * @tentative-return-type
     */
    public function addServer(
        $host,
        $tcp_port = null,
        $udp_port = 0,
        $persistent = true,
        $weight = 1,
        $timeout = null,
        $retry_interval = 15,
        $status = true
    ): bool {
    }

    /**
     * Changes what addServer() was given. A timeout of 0 is the default.
     *
     * @param callable|null $failure_callback
     * @tentative-return-type
     * @implementation-alias memcache_set_server_params
     */
    public function setServerParams(
        string $host,
        int $tcp_port = UNKNOWN,
        float $timeout = 0,
        int $retry_interval = 15,
        bool $status = true,
        $failure_callback = null
    ): bool {
    }

    /**
     * The callback hears once of each outage, with ($host, $tcp_port, $udp_port, $message, $errno).
     *
     * @tentative-return-type
     * @implementation-alias memcache_set_failure_callback
     */
    public function setFailureCallback(?callable $failure_callback): bool
    {
    }

    /**
     * 0 if the server is marked offline or has just failed, else 1. False if it is not in the pool.
     *
     * @tentative-return-type
     * @implementation-alias memcache_get_server_status
     */
    public function getServerStatus(string $host, int $tcp_port = UNKNOWN): int|bool
    {
    }

    /**
     * The "host:port" that holds a key.
     *
     * @tentative-return-type
     */
    public function findServer(string $key): string|bool
    {
    }

    /**
     * The version of the first server that answers.
     *
     * @tentative-return-type
     * @implementation-alias memcache_get_version
     */
    public function getVersion(): string|bool
    {
    }

    /**
     * The statistics of the first server that answers.
     *
     * @param string $type Empty, or one of items, slabs, sizes, malloc, cachedump and reset.
     * @tentative-return-type
     * @implementation-alias memcache_get_stats
     */
    public function getStats(string $type = "", int $slabid = 0, int $limit = 100): array|bool
    {
    }

    /**
     * The same for every server, by "host:port", with false for one that does not answer.
     *
     * @tentative-return-type
     * @implementation-alias memcache_get_extended_stats
     */
    public function getExtendedStats(string $type = "", int $slabid = 0, int $limit = 100): array|bool
    {
    }

    /**
     * Stores a value, or an array of keys to values.
     *
     * @param int $flags MEMCACHE_COMPRESSED, and bits from MEMCACHE_USER1 up.
     * @param int $exptime Seconds, or past 30 days a Unix time. 0: never.
     * @tentative-return-type
     * @implementation-alias memcache_set
     */
    public function set(array|string $key, mixed $value = null, int $flags = 0, int $exptime = 0, int $cas = 0): bool
    {
    }

    /**
     * Like set(), if the key is missing.
     *
     * @tentative-return-type
     * @implementation-alias memcache_add
     */
    public function add(array|string $key, mixed $value = null, int $flags = 0, int $exptime = 0, int $cas = 0): bool
    {
    }

    /**
     * Like set(), if the key is there.
     *
     * @tentative-return-type
     * @implementation-alias memcache_replace
     */
    public function replace(
        array|string $key,
        mixed $value = null,
        int $flags = 0,
        int $exptime = 0,
        int $cas = 0
    ): bool {
    }

    /**
     * Like set(), if the key has not changed since get() gave the token $cas.
     *
     * @tentative-return-type
     * @implementation-alias memcache_cas
     */
    public function cas(array|string $key, mixed $value = null, int $flags = 0, int $exptime = 0, int $cas = 0): bool
    {
    }

    /**
     * Adds to the end of a stored string, which must not be compressed.
     *
     * @tentative-return-type
     * @implementation-alias memcache_append
     */
    public function append(array|string $key, mixed $value = null, int $flags = 0, int $exptime = 0, int $cas = 0): bool
    {
    }

    /**
     * Adds to the start of a stored string, which must not be compressed.
     *
     * @tentative-return-type
     * @implementation-alias memcache_prepend
     */
    public function prepend(
        array|string $key,
        mixed $value = null,
        int $flags = 0,
        int $exptime = 0,
        int $cas = 0
    ): bool {
    }

    /**
     * The value, or false. For an array of keys, those that were found, by the names that they are stored under.
     *
     * @tentative-return-type
     * @implementation-alias memcache_get
     */
    public function get(array|string $key, mixed &$flags = null, mixed &$cas = null): mixed
    {
    }

    /**
     * True if the key, or every key of an array, was there. $exptime is ignored.
     *
     * @tentative-return-type
     * @implementation-alias memcache_delete
     */
    public function delete(array|string $key, int $exptime = 0): array|bool
    {
    }

    /**
     * The new count, or false for a missing key. $defval and $exptime are ignored.
     *
     * @tentative-return-type
     * @implementation-alias memcache_increment
     */
    public function increment(array|string $key, int $value = 1, int $defval = 0, int $exptime = 0): array|int|bool
    {
    }

    /**
     * Like increment(). A count stops at 0.
     *
     * @tentative-return-type
     * @implementation-alias memcache_decrement
     */
    public function decrement(array|string $key, int $value = 1, int $defval = 0, int $exptime = 0): array|int|bool
    {
    }

    /**
     * Empties every server, now or after $delay seconds.
     *
     * @tentative-return-type
     * @implementation-alias memcache_flush
     */
    public function flush(int $delay = 0): bool
    {
    }

    /**
     * Removes this object's servers. The worker keeps its connections to them.
     *
     * @tentative-return-type
     * @implementation-alias memcache_close
     */
    public function close(): bool
    {
    }

    /**
     * Compresses values from $threshold bytes up (0: none), where that saves the share $min_savings.
     *
     * @tentative-return-type
     * @implementation-alias memcache_set_compress_threshold
     */
    public function setCompressThreshold(int $threshold, float $min_savings = 0.2): bool
    {
    }

    /**
     * Not supported: warns and returns false.
     *
     * @tentative-return-type
     * @implementation-alias memcache_set_sasl_auth_data
     */
    public function setSaslAuthData(string $username, string $password): bool
    {
    }

    /**
     * Why this object's last call failed, or null if it did not. A miss is no failure.
     *
     * @tentative-return-type
     */
    public function lastError(): ?string
    {
    }
}

/**
 * pecl/memcache's object API, with raw values in its formats, on connections that the worker keeps.
 *
 * Where pecl/memcache is loaded, this class is McProxy\Memcache, a child of its Memcache. The types are pecl/memcache's
 * own, no narrower and no wider, so that subclasses written for it still load.
 */
class Memcache extends MemcachePool
{
    /**
     * Adds a server, and checks that it answers.
     *
     * @param string $host A name, an IP address, "tcp://name" or "unix:///path".
     * @param int|null $port Null: memcache.default_port.
     * @param float|null $timeout Seconds. Null: mcproxy.timeout, or else 1.
     * @return bool
     */
    public function connect($host, $port = null, $timeout = null)
    {
    }

    /**
     * The same as connect(), since every connection is kept.
     *
     * @param string $host
     * @param int|null $port
     * @param float|null $timeout
     * @return bool
     * @implementation-alias Memcache::connect
     */
    public function pconnect($host, $port = null, $timeout = null)
    {
    }

    /**
     * Adds a server without contacting it. Order, spelling and weight decide which keys it gets.
     *
     * @param string $host
     * @param int|null $tcp_port
     * @param bool $persistent Ignored.
     * @param int $weight From 1 to 10000.
     * @param float|null $timeout
     * @param int $retry_interval Ignored.
     * @param bool $status False: the server counts as dead, and is not asked.
     * @param callable|null $failure_callback See setFailureCallback().
     * @tentative-return-type
     * @implementation-alias memcache_add_server
     */
    public function addServer(
        $host,
        $tcp_port = null,
        $persistent = true,
        $weight = 1,
        $timeout = null,
        $retry_interval = 15,
        $status = true,
        $failure_callback = null
    ): bool {
    }
}
