<?php

declare(strict_types=1);

namespace McProxy\Tests;

/**
 * A web node that has not moved to mcproxy: envelopes and shadow counters in userland, over pecl/memcache.
 * It keeps the faults of such code, since the extension has to live beside them. Use it under Php::oldNode().
 */
final class OldNode
{
    private const LONGEST_TIMEOUT = 1295999;

    public readonly \Memcache $memcache;

    public function __construct(string $host, int $port)
    {
        $this->memcache = connectMemcache($host, $port);
    }

    public function get(mixed $key): mixed
    {
        if (!$key || !$envelope = self::asEnvelope($this->memcache->get((string) $key))) {
            return false;
        }
        $value = $envelope['_dc_cache'] ?? null;
        if ($envelope['_dc_life_end'] >= time()) {
            return $value;
        }
        // The caller rebuilds. Meanwhile the old value is stored again, for twice as long as before.
        $this->set($key, $value, 0, $envelope['_dc_cache_time']);
        return false;
    }

    public function set(mixed $key, mixed $value, mixed $flags = 0, mixed $timeout = 3600): bool
    {
        if (!$key) {
            return false;
        }
        if ($value === false || is_int($value)) {
            $this->memcache->delete(self::shadow($key));
        }
        $usable = (int) $timeout !== 0 && (int) $timeout <= self::LONGEST_TIMEOUT;
        return $this->store($key, $value, (int) $flags, 2 * ($usable ? $timeout : self::LONGEST_TIMEOUT));
    }

    public function delete(mixed $key): bool
    {
        if (!$key) {
            return false;
        }
        $this->memcache->delete(self::shadow($key));
        return $this->memcache->delete((string) $key);
    }

    public function increment(mixed $key, int $step = 1): int|float|false
    {
        $count = $this->memcache->increment(self::shadow($key), $step);
        $item = $this->memcache->get((string) $key);
        if (!$envelope = self::asEnvelope($item)) {
            return $item === false ? false : $count;
        }
        if ($count === false) {
            $count = $envelope['_dc_cache'] + $step;
            $this->memcache->set(self::shadow($key), $count, 0, (int) (2 * $envelope['_dc_cache_time']));
        }
        if (($left = $envelope['_dc_life_end'] - time()) > 0) {
            $this->store($key, $count, 0, $left);
        }
        return $count;
    }

    private function store(mixed $key, mixed $value, int $flags, int|float $life): bool
    {
        $envelope = ['_dc_cache' => $value, '_dc_life_end' => time() + $life, '_dc_cache_time' => $life];
        return $this->memcache->set((string) $key, $envelope, $flags, (int) $life);
    }

    private static function asEnvelope(mixed $item): ?array
    {
        return is_array($item) && ($item['_dc_life_end'] ?? 0) && ($item['_dc_cache_time'] ?? 0) ? $item : null;
    }

    private static function shadow(mixed $key): string
    {
        return "{$key}_increment";
    }
}
