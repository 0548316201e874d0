<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use Closure;
use Illuminate\Cache\TaggableStore;
use Illuminate\Contracts\Cache\LockProvider;
use McProxy\Cache;

/** Laravel's cache store on McProxy\Cache. Parameters are mixed where Laravel's interfaces leave them untyped. */
final class Store extends TaggableStore implements LockProvider
{
    private readonly string $prefix;
    private readonly Cache $cache;
    /** Reads only from the server: a copy of a lock may name an owner that has lost it. */
    private readonly Cache $locks;
    /** @var array<string, mixed> Named arguments of Cache::remember(). */
    private readonly array $policy;

    /** @param array<string, mixed> $config An entry of "stores" in config/cache.php. */
    public function __construct(array $config)
    {
        $servers = $config['servers'] ?? null;
        $options = $config['options'] ?? [];

        if ($servers !== null && !is_string($servers)) {
            throw new \TypeError('The mcproxy store\'s "servers" must be a string, such as "10.0.0.1:11211,10.0.0.2"');
        }
        $this->prefix = (string) ($config['prefix'] ?? '');
        $this->cache = new Cache($servers, $this->prefix, $options);
        $this->locks = new Cache($servers, $this->prefix, [...$options, 'local_ttl' => 0, 'prefetch' => 0]);
        $this->policy = [
            'stale' => self::seconds($config, 'stale'),
            'staleIfError' => self::flag($config, 'stale_if_error'),
            'defer' => self::flag($config, 'defer'),
        ];
    }

    public function get(mixed $key): mixed
    {
        return $this->cache->get(self::name($key));
    }

    /**
     * @param array<string|int> $keys
     * @return array<string|int, mixed>
     */
    public function many(array $keys): array
    {
        $found = $this->cache->getMulti(array_map(self::name(...), $keys));
        $values = [];

        foreach ($keys as $key) {
            $values[(string) $key] = $found[self::name($key)] ?? null;
        }
        return $values;
    }

    public function put(mixed $key, mixed $value, mixed $seconds): bool
    {
        return $this->cache->set(self::name($key), $value, self::ttl($seconds));
    }

    /** @param array<string|int, mixed> $values */
    public function putMany(array $values, mixed $seconds): bool
    {
        $names = array_map(self::name(...), array_keys($values));

        return $this->cache->setMulti(array_combine($names, $values), self::ttl($seconds));
    }

    public function add(mixed $key, mixed $value, mixed $seconds): bool
    {
        return $this->cache->add(self::name($key), $value, self::ttl($seconds));
    }

    public function forever(mixed $key, mixed $value): bool
    {
        return $this->cache->set(self::name($key), $value);
    }

    public function touch(mixed $key, mixed $seconds): bool
    {
        return $this->cache->touch(self::name($key), self::ttl($seconds));
    }

    public function increment(mixed $key, mixed $value = 1): int|false
    {
        return $this->cache->increment(self::name($key), (int) $value);
    }

    public function decrement(mixed $key, mixed $value = 1): int|false
    {
        return $this->increment($key, -(int) $value);
    }

    /** @param Closure(\McProxy\Build): mixed $build Sets the TTL too, which in Laravel may depend on the value. */
    public function remember(mixed $key, Closure $build): mixed
    {
        return $this->cache->remember(self::name($key), null, $build, ...$this->policy);
    }

    public function forget(mixed $key): bool
    {
        return $this->cache->delete(self::name($key));
    }

    /** Empties this prefix only. */
    public function flush(): bool
    {
        return $this->cache->clear();
    }

    public function tags(mixed $names): TaggedCache
    {
        return new TaggedCache($this, new TagSet($this, is_array($names) ? $names : func_get_args()));
    }

    public function lock(mixed $name, mixed $seconds = 0, mixed $owner = null): Lock
    {
        return new Lock($this->locks, self::name($name), (int) $seconds, $owner === null ? null : (string) $owner);
    }

    public function restoreLock(mixed $name, mixed $owner): Lock
    {
        return $this->lock($name, 0, $owner);
    }

    public function getPrefix(): string
    {
        return $this->prefix;
    }

    /** Why the last call failed, or null if it did not. Calls on locks do not count. */
    public function lastError(): ?string
    {
        return $this->cache->lastError();
    }

    /** Laravel allows the empty key, and Cache does not. */
    private static function name(mixed $key): string
    {
        return ":$key";
    }

    /** Laravel's repository deals with a TTL that is over, and its stores take 0 for no expiry. */
    private static function ttl(mixed $seconds): ?int
    {
        return (int) $seconds ?: null;
    }

    /** @param array<string, mixed> $config */
    private static function seconds(array $config, string $name): int
    {
        $range = ['options' => ['min_range' => 0], 'flags' => FILTER_NULL_ON_FAILURE];

        return filter_var(($config[$name] ?? 0) ?: 0, FILTER_VALIDATE_INT, $range)
            ?? throw new \ValueError("The mcproxy store's \"$name\" must be a whole number of seconds, 0 or more");
    }

    /** @param array<string, mixed> $config */
    private static function flag(array $config, string $name): bool
    {
        return filter_var($config[$name] ?? false, FILTER_VALIDATE_BOOL, FILTER_NULL_ON_FAILURE)
            ?? throw new \ValueError("The mcproxy store's \"$name\" must be true or false");
    }
}
