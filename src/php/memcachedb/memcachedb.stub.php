<?php

/** @generate-class-entries */

/**
 * Memcache for MemcacheDB, which never expires anything: an index lists the keys by deadline, and clear() sweeps it.
 *
 * Values are compressed only when asked, so that nginx can serve strings as they are. The properties are read at each
 * call. They and the userland class's methods are left untyped, so that its subclasses load without a notice.
 */
class memcachedb extends Memcache
{
    /**
     * Whether clear() prints its progress.
     *
     * @var bool
     */
    public $debug = false;

    /**
     * False for a server that expires keys itself: no index is kept.
     *
     * @var bool
     */
    public $is_memcachedb = true;

    /**
     * How many seconds back a sweep starts when there is no checkpoint.
     *
     * @var int
     */
    public $mini_clear_time = 86400;

    /**
     * Seconds after which clear() stops, for the next call to go on. 0: no limit.
     *
     * It is no parameter, because existing overrides of clear() would then fail to load.
     */
    public float $clear_budget = 0.0;

    /**
     * Starts the name of every key of the index.
     *
     * @var string
     */
    public $prefix = 'db_';

    /**
     * The checkpoint's name, after $prefix.
     *
     * @var string
     */
    public $last_timeid_key = 'last_timeid';

    /**
     * What set_cache() takes a negative expiry for.
     *
     * @var int
     */
    public $cache_expire = 900;

    /** @var string */
    public $cache_prefix = 'WWW_FILE_';

    /** @var string */
    public $cache_time_prefix = 'WWW_TIME_';

    /** Does nothing, and is there for subclasses to call. */
    public function __construct()
    {
    }

    /**
     * The same, under its name from PHP 4.
     *
     * @return void
     * @implementation-alias memcachedb::__construct
     * @no-verify
     */
    public function memcachedb()
    {
    }

    /**
     * Stores a value, or an array of keys to values. $cas is ignored.
     *
     * @param mixed $expire Seconds, or from 1000000000 up a Unix time. 0: never.
     * @tentative-return-type
     */
    public function set(mixed $key, mixed $value = null, mixed $flag = 0, mixed $expire = 0, mixed $cas = 0): bool
    {
    }

    /**
     * Deletes the values that have fallen due. It is safe beside writers and other sweepers, and safe to kill.
     *
     * @param mixed $start The first second to sweep. 0: go on from the checkpoint.
     * @param mixed $end The last. 0, or a time to come, is now.
     * @return array{start: int, end: int, deleted: int, kept: int, complete: bool}
     */
    public function clear(mixed $start = 0, mixed $end = 0)
    {
    }

    /**
     * What set_cache() stored, or false. With $expire above 0, only if it was stored that many seconds ago at most.
     *
     * @return mixed
     */
    public function get_cache(mixed $key, mixed $expire = 0)
    {
    }

    /**
     * Stores a value, and the time of that.
     *
     * @return bool
     */
    public function set_cache(mixed $key, mixed $value, mixed $flag = 0, mixed $expire = 0)
    {
    }

    /**
     * The name of entry $i under the index counter $mykey.
     *
     * @return string
     */
    public function mykey(mixed $mykey, mixed $i)
    {
    }

    /**
     * The checkpoint's name.
     *
     * @return string
     */
    public function last_timeid_key()
    {
    }

    /**
     * The key that nginx asks for when $memcached_key is $uri: spaces, control bytes and "%" are escaped.
     *
     * @throws ValueError If that is empty, is longer than 250 bytes, or has the byte 0x7F.
     */
    public static function nginx_key(string $uri): string
    {
    }
}
