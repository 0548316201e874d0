<?php

/** @generate-class-entries */

/**
 * Memcache with envelopes, leases and shadow counters. MC describes the methods that the two share.
 *
 * Parameters that the userland class or pecl/memcache left untyped stay so, for the sake of existing subclasses.
 */
class Memcache_Proxy extends Memcache
{
    /**
     * Whether the destructor has run.
     *
     * @var bool
     */
    public $closed = false;

    /** Adds the servers in mcproxy.servers, or else MEMCACHE_HOST and MEMCACHE_PORT, without contacting them. */
    public function __construct()
    {
    }

    public function __destruct()
    {
    }

    /**
     * For an array of keys, the same as getMulti().
     *
     * @tentative-return-type
     */
    public function get(mixed $key = '', mixed &$flags = null, mixed &$cas = null): mixed
    {
    }

    /**
     * $key may be an array of keys to values. $cas is ignored.
     *
     * @tentative-return-type
     */
    public function set(
        mixed $key = '',
        mixed $data = null,
        mixed $flag = false,
        mixed $timeout = 3600,
        mixed $cas = 0
    ): bool {
    }

    /** @tentative-return-type */
    public function add(
        mixed $key,
        mixed $data = null,
        mixed $flag = false,
        mixed $timeout = 3600,
        mixed $cas = 0
    ): bool {
    }

    /**
     * Like set(), if the key has a value, fresh or stale.
     *
     * @tentative-return-type
     */
    public function replace(
        mixed $key,
        mixed $data = null,
        mixed $flag = false,
        mixed $timeout = 3600,
        mixed $cas = 0
    ): bool {
    }

    /**
     * Like set(), if the key has not changed since get() gave the token $cas.
     *
     * @tentative-return-type
     */
    public function cas(
        mixed $key,
        mixed $data = null,
        mixed $flag = false,
        mixed $timeout = 3600,
        mixed $cas = 0
    ): bool {
    }

    /**
     * Warns and returns false, since it would break the envelope.
     *
     * @tentative-return-type
     */
    public function append(
        mixed $key,
        mixed $data = null,
        mixed $flag = false,
        mixed $timeout = 3600,
        mixed $cas = 0
    ): bool {
    }

    /**
     * Warns and returns false, since it would break the envelope.
     *
     * @tentative-return-type
     * @implementation-alias Memcache_Proxy::append
     */
    public function prepend(
        mixed $key,
        mixed $data = null,
        mixed $flag = false,
        mixed $timeout = 3600,
        mixed $cas = 0
    ): bool {
    }

    /**
     * $key may be an array of keys. $exptime is ignored.
     *
     * @tentative-return-type
     */
    public function delete(mixed $key = '', mixed $exptime = 0): array|bool
    {
    }

    /**
     * For an array of keys, an array of counts. $defval and $exptime are ignored.
     *
     * @tentative-return-type
     */
    public function increment(
        mixed $key = '',
        mixed $increment = 1,
        mixed $defval = 0,
        mixed $exptime = 0
    ): array|int|bool {
    }

    /** @tentative-return-type */
    public function decrement(
        mixed $key = '',
        mixed $decrement = 1,
        mixed $defval = 0,
        mixed $exptime = 0
    ): array|int|bool {
    }

    /** @tentative-return-type */
    public function getMulti(array $keys): array
    {
    }

    /** @tentative-return-type */
    public function remember(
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

    /** @tentative-return-type */
    public function rememberMulti(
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

    /** @tentative-return-type */
    public function expire(string $key): bool
    {
    }

    /** @tentative-return-type */
    public function stats(): array
    {
    }
}
