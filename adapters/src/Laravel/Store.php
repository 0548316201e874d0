<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use Closure;
use Illuminate\Cache\MemcachedStore;
use Illuminate\Cache\TaggableStore;
use Illuminate\Contracts\Cache\LockProvider;
use McProxy\Adapter\OwnWrites;
use McProxy\Cache;

/** Laravel's cache store on McProxy\Cache. Parameters are mixed where Laravel's interfaces leave them untyped. */
final class Store extends TaggableStore implements LockProvider, FlushesLocks
{
    private readonly Configuration $config;
    private readonly ?OutageLog $outages;
    private readonly OwnWrites $ownWrites;
    private string $prefix;
    private Cache $cache;
    /** The same values, read only from the server. */
    private ?Cache $direct;
    /** A namespace of their own, which can be cleared alone. */
    private ?Cache $locks;

    /**
     * @param array<string, mixed> $config An entry of "stores" in config/cache.php.
     * @param ?Closure(): ?\Psr\Log\LoggerInterface $logger
     * @param ?LockProvider $lockStore The store that "lock_store" names.
     */
    public function __construct(
        array $config,
        ?Closure $logger = null,
        private readonly ?LockProvider $lockStore = null,
    ) {
        $this->config = new Configuration($config);
        if ($this->config->lockStore !== null && $lockStore === null) {
            throw new \ValueError('The mcproxy store\'s "lock_store" must be the name of another store that has locks');
        }
        $this->outages = $logger === null ? null : new OutageLog($logger, $this->config->options);
        $this->ownWrites = new OwnWrites();
        $this->setPrefix($this->config->prefix);
    }

    public function get(mixed $key): mixed
    {
        return $this->watched($this->cache->get(self::name($key)));
    }

    /**
     * @param array<string|int> $keys
     * @return array<string|int, mixed>
     */
    public function many(array $keys): array
    {
        $found = $this->watched($this->cache->getMulti(array_map(self::name(...), $keys)));
        $values = [];

        foreach ($keys as $key) {
            $values[(string) $key] = $found[self::name($key)] ?? null;
        }
        return $values;
    }

    public function put(mixed $key, mixed $value, mixed $seconds): bool
    {
        return $this->watched($this->cache->set($this->nameToWrite($key), $value, self::ttl($seconds)));
    }

    /** @param array<string|int, mixed> $values */
    public function putMany(array $values, mixed $seconds): bool
    {
        $names = array_map($this->nameToWrite(...), array_keys($values));

        return $this->watched($this->cache->setMulti(array_combine($names, $values), self::ttl($seconds)));
    }

    public function add(mixed $key, mixed $value, mixed $seconds): bool
    {
        $isAdded = $this->watched($this->cache->add(self::name($key), $value, self::ttl($seconds)));

        if ($isAdded) {
            $this->ownWrites->note(self::name($key));
        }
        return $isAdded;
    }

    public function forever(mixed $key, mixed $value): bool
    {
        return $this->watched($this->cache->set($this->nameToWrite($key), $value));
    }

    public function touch(mixed $key, mixed $seconds): bool
    {
        return $this->watched($this->cache->touch(self::name($key), self::ttl($seconds)));
    }

    public function increment(mixed $key, mixed $value = 1): int|false
    {
        return $this->watched($this->cache->increment($this->nameToWrite($key), (int) $value));
    }

    public function decrement(mixed $key, mixed $value = 1): int|false
    {
        return $this->increment($key, -(int) $value);
    }

    /**
     * @param Closure(\McProxy\Build): mixed $build Sets the TTL too, which in Laravel may depend on the value.
     * @param array<string, mixed> $policy Named arguments of Cache::remember(), in place of the configured ones.
     */
    public function remember(mixed $key, Closure $build, array $policy = []): mixed
    {
        $policy = $policy ?: $this->config->policy;

        return $this->watched($this->cache->remember(self::name($key), null, $build, ...$policy));
    }

    /**
     * @internal
     * @return array{mixed, bool} What the callback returns, and whether it has written the key itself.
     */
    public function runFor(mixed $key, Closure $callback): array
    {
        return $this->ownWrites->during(self::name($key), $callback);
    }

    /** The key's value, which is $proposal if it had none. In an outage, the callers of one host still agree. */
    public function agree(string $key, string $proposal): mixed
    {
        return ($this->add($key, $proposal, null) ? $proposal : $this->get($key))
            ?? $this->remember($key, static fn (): string => $proposal, ['stale' => 1])
            ?? $proposal;
    }

    /**
     * False for a missing key, which Cache::delete() does not tell from another. As with the memcached driver, a lock
     * of that name is freed.
     */
    public function forget(mixed $key): bool
    {
        $wasThere = $this->direct()->has(self::name($key));
        $wasLocked = $this->isLocked($key) && $this->locks()->lock(self::name($key))->forceRelease();
        $wasInLockStore = $this->lockStore instanceof MemcachedStore && $this->lockStore->forget($key);

        return $this->watched($this->cache->delete(self::name($key))) && ($wasThere || $wasLocked || $wasInLockStore);
    }

    /** Empties this prefix only, and frees its locks as the memcached driver does. */
    public function flush(): bool
    {
        $areLocksFreed = $this->locks()->clear();

        return $this->watched($this->cache->clear()) && $areLocksFreed;
    }

    public function tags(mixed $names): TaggedCache
    {
        return new TaggedCache($this, new TagSet($this, is_array($names) ? $names : func_get_args()));
    }

    public function lock(mixed $name, mixed $seconds = 0, mixed $owner = null): Lock|MovingLock
    {
        $owner = $owner === null ? null : (string) $owner;
        $new = new Lock($this->locks(), self::name($name), (int) $seconds, $owner, $this->outages);

        if ($this->config->lockStage === null) {
            return $new;
        }
        $old = $this->lockStore->lock($name, $seconds, $new->owner());

        return new MovingLock($old, $new, $this->config->lockStage);
    }

    /** In the new place only: in the old one, a value looks like a lock. */
    public function isLocked(mixed $name): bool
    {
        return $this->locks()->lock(self::name($name))->holder() !== null;
    }

    public function restoreLock(mixed $name, mixed $owner): Lock|MovingLock
    {
        return $this->lock($name, 0, $owner);
    }

    /** False, with every lock left alone, where some lie among values. */
    public function flushLocks(): bool
    {
        return $this->hasSeparateLockStore()
            && (!$this->takesOldLocks() || $this->lockStore->flushLocks())
            && $this->locks()->clear();
    }

    public function hasSeparateLockStore(): bool
    {
        return !$this->takesOldLocks()
            || (is_callable([$this->lockStore, 'flushLocks']) && $this->lockStore->hasSeparateLockStore());
    }

    public function getPrefix(): string
    {
        return $this->prefix;
    }

    public function setPrefix(mixed $prefix): void
    {
        $this->prefix = (string) $prefix;
        $this->cache = $this->open();
        $this->direct = $this->locks = null;
    }

    /** A client would find none of this store's items under their keys. */
    public function getMemcached(): never
    {
        throw new \BadMethodCallException('The mcproxy store has no Memcached object. Use the memcached driver\'s.');
    }

    /** Why the last call failed, or null if it did not. Calls on locks do not count. */
    public function lastError(): ?string
    {
        return $this->cache->lastError();
    }

    private function takesOldLocks(): bool
    {
        return ($this->config->lockStage ?? LockStage::New) !== LockStage::New;
    }

    private function watched(mixed $result): mixed
    {
        $this->outages?->check($this->cache);
        return $result;
    }

    /** @param array<string, mixed> $options */
    private function open(string $suffix = '', array $options = []): Cache
    {
        $namespace = $this->config->outerPrefix . $this->prefix . $suffix;

        return new Cache($this->config->servers, $namespace, $options + $this->config->options);
    }

    private function direct(): Cache
    {
        return $this->direct ??= $this->open(options: ['local_ttl' => 0, 'prefetch' => 0, 'guard_misses' => 0]);
    }

    private function locks(): Cache
    {
        return $this->locks ??= $this->open("\0locks");
    }

    /** The key's name, with the write counted if its callback is running. */
    private function nameToWrite(mixed $key): string
    {
        $name = self::name($key);

        $this->ownWrites->note($name);
        return $name;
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
}
