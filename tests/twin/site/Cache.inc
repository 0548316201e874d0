<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/**
 * What a workload calls: one client for one request, whose methods are traced. A miss and a failure are both false.
 * No client is persistent, so what a request meets does not depend on the worker that it falls to.
 *
 * @method mixed get(string $key)
 * @method bool set(string $key, mixed $value)
 * @method bool add(string $key, mixed $value)
 * @method bool delete(string $key)
 * @method int|false increment(string $key)
 * @method bool setMulti(array $values)
 * @method bool deleteMulti(array $keys) true if this call removed every key
 */
abstract class Cache
{
    public const CLASSES = [
        'Memcached' => MemcachedCache::class,
        'Memcache' => MemcacheCache::class,
        'MC' => McCache::class,
    ];
    protected const HOST = '127.0.0.1';
    protected const TTL = 3600;

    /** @param ?float $timeout the program's own, in seconds */
    public function __construct(private Trace $trace, protected int $port, protected ?float $timeout)
    {
    }

    public function __call(string $method, array $arguments): mixed
    {
        $call = $method . substr(json_encode($arguments), 0, 80);
        return $this->trace->record($call, fn () => $this->call($method, ...$arguments));
    }

    /** @param string|array $subject a key, or the first argument of a batch */
    abstract protected function call(string $method, string|array $subject, mixed $value = null): mixed;
}
