<?php

/** @generate-function-entries */

namespace {
    /**
     * A new Memcache with one server, or false if that does not answer.
     *
     * Each function that takes a $memcache shares its code with the method of that name, and never calls an override.
     * It returns what that method does. The types say mixed, since a call may go to a site's own function of that name.
     */
    function memcache_connect(string $host, ?int $port = null, ?float $timeout = null): mixed
    {
    }

    /** @implementation-alias memcache_connect */
    function memcache_pconnect(string $host, ?int $port = null, ?float $timeout = null): mixed
    {
    }

    /** Does nothing but warn, as in pecl/memcache. */
    function memcache_debug(mixed $on_off): mixed
    {
    }

    function memcache_add_server(
        Memcache $memcache,
        string $host,
        ?int $port = null,
        mixed $persistent = true,
        int $weight = 1,
        ?float $timeout = null,
        mixed $retry_interval = 15,
        bool $status = true,
        mixed $failure_callback = null
    ): mixed {
    }

    function memcache_set_server_params(
        MemcachePool $memcache,
        string $host,
        int $tcp_port = UNKNOWN,
        float $timeout = 0,
        int $retry_interval = 15,
        bool $status = true,
        mixed $failure_callback = null
    ): mixed {
    }

    function memcache_set_failure_callback(MemcachePool $memcache, ?callable $failure_callback): mixed
    {
    }

    function memcache_get_server_status(MemcachePool $memcache, string $host, int $tcp_port = UNKNOWN): mixed
    {
    }

    function memcache_get_version(MemcachePool $memcache): mixed
    {
    }

    function memcache_get_stats(MemcachePool $memcache, string $type = "", int $slabid = 0, int $limit = 100): mixed
    {
    }

    function memcache_get_extended_stats(
        MemcachePool $memcache,
        string $type = "",
        int $slabid = 0,
        int $limit = 100
    ): mixed {
    }

    function memcache_set(
        MemcachePool $memcache,
        array|string $key,
        mixed $value = null,
        int $flags = 0,
        int $exptime = 0,
        int $cas = 0
    ): mixed {
    }

    function memcache_add(
        MemcachePool $memcache,
        array|string $key,
        mixed $value = null,
        int $flags = 0,
        int $exptime = 0,
        int $cas = 0
    ): mixed {
    }

    function memcache_replace(
        MemcachePool $memcache,
        array|string $key,
        mixed $value = null,
        int $flags = 0,
        int $exptime = 0,
        int $cas = 0
    ): mixed {
    }

    function memcache_cas(
        MemcachePool $memcache,
        array|string $key,
        mixed $value = null,
        int $flags = 0,
        int $exptime = 0,
        int $cas = 0
    ): mixed {
    }

    function memcache_append(
        MemcachePool $memcache,
        array|string $key,
        mixed $value = null,
        int $flags = 0,
        int $exptime = 0,
        int $cas = 0
    ): mixed {
    }

    function memcache_prepend(
        MemcachePool $memcache,
        array|string $key,
        mixed $value = null,
        int $flags = 0,
        int $exptime = 0,
        int $cas = 0
    ): mixed {
    }

    /**
     * @prefer-ref $flags
     * @prefer-ref $cas
     */
    function memcache_get(MemcachePool $memcache, array|string $key, mixed $flags = null, mixed $cas = null): mixed
    {
    }

    function memcache_delete(MemcachePool $memcache, array|string $key, int $exptime = 0): mixed
    {
    }

    function memcache_increment(
        MemcachePool $memcache,
        array|string $key,
        int $value = 1,
        int $defval = 0,
        int $exptime = 0
    ): mixed {
    }

    function memcache_decrement(
        MemcachePool $memcache,
        array|string $key,
        int $value = 1,
        int $defval = 0,
        int $exptime = 0
    ): mixed {
    }

    function memcache_flush(MemcachePool $memcache, int $delay = 0): mixed
    {
    }

    function memcache_close(MemcachePool $memcache): mixed
    {
    }

    function memcache_set_compress_threshold(MemcachePool $memcache, int $threshold, float $min_savings = 0.2): mixed
    {
    }

    function memcache_set_sasl_auth_data(MemcachePool $memcache, string $username, string $password): mixed
    {
    }
}

namespace McProxy {
    /** @internal A file that declares its own MemcachePool is compiled to call this first. */
    function give_way(): bool
    {
    }
}
