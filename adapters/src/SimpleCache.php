<?php

declare(strict_types=1);

namespace McProxy\Adapter;

use McProxy\Cache;
use Psr\SimpleCache\CacheInterface;

/** PSR-16, versions 1 to 3. */
final class SimpleCache implements CacheInterface
{
    private const ERROR = InvalidSimpleCacheArgument::class;

    /**
     * @param int|null $defaultTtl Seconds for a value that is set without a TTL. Null: no expiry.
     * @param bool $stringKeys Has getMultiple() give the key "7" as a string, which an array cannot.
     */
    public function __construct(
        private readonly Cache $cache,
        private readonly ?int $defaultTtl = null,
        private readonly bool $stringKeys = false,
    ) {
        if ($defaultTtl !== null && $defaultTtl <= 0) {
            throw new InvalidSimpleCacheArgument('$defaultTtl must be greater than 0, or null for no expiry');
        }
    }

    public function get(mixed $key, mixed $default = null): mixed
    {
        return $this->cache->get(Arguments::key($key, self::ERROR), $default);
    }

    public function has(mixed $key): bool
    {
        return $this->cache->has(Arguments::key($key, self::ERROR));
    }

    public function set(mixed $key, mixed $value, mixed $ttl = null): bool
    {
        return $this->cache->set(Arguments::key($key, self::ERROR), $value, $this->seconds($ttl));
    }

    public function delete(mixed $key): bool
    {
        return $this->cache->delete(Arguments::key($key, self::ERROR));
    }

    public function clear(): bool
    {
        return $this->cache->clear();
    }

    /** @return array<string|int, mixed>|Values */
    public function getMultiple(mixed $keys, mixed $default = null): array|Values
    {
        $keys = Arguments::keys($keys, self::ERROR);
        $values = array_replace(array_fill_keys($keys, $default), $this->cache->getMulti($keys));
        return $this->stringKeys ? new Values($values) : $values;
    }

    public function setMultiple(mixed $values, mixed $ttl = null): bool
    {
        if (!is_iterable($values)) {
            throw new InvalidSimpleCacheArgument('$values must be iterable, ' . get_debug_type($values) . ' given');
        }
        $checked = [];
        foreach ($values as $key => $value) {
            // An array turns the key "7" into an integer.
            $checked[is_int($key) ? $key : Arguments::key($key, self::ERROR)] = $value;
        }
        return $this->cache->setMulti($checked, $this->seconds($ttl));
    }

    public function deleteMultiple(mixed $keys): bool
    {
        return $this->cache->deleteMulti(Arguments::keys($keys, self::ERROR));
    }

    private function seconds(mixed $ttl): ?int
    {
        return Arguments::seconds($ttl, self::ERROR) ?? $this->defaultTtl;
    }
}
