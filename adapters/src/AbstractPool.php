<?php

declare(strict_types=1);

namespace McProxy\Adapter;

use McProxy\Cache;
use Psr\Cache\CacheItemInterface;
use Psr\Cache\CacheItemPoolInterface;

/**
 * PSR-6 for any class of item.
 *
 * @internal
 */
abstract class AbstractPool implements CacheItemPoolInterface
{
    protected const ERROR = InvalidPoolArgument::class;
    /** A century. It keeps a far expiry, such as PHP_INT_MAX, within an integer. */
    private const LONGEST_TTL = 100 * 365 * 86400;

    /** @var array<string|int, Entry> */
    private array $deferred = [];

    /** @param int|null $defaultTtl Seconds for an item that is saved without an expiry. Null: no expiry. */
    public function __construct(protected readonly Cache $cache, protected readonly ?int $defaultTtl = null)
    {
        if ($defaultTtl !== null && $defaultTtl <= 0) {
            throw new InvalidPoolArgument('$defaultTtl must be greater than 0, or null for no expiry');
        }
    }

    public function __destruct()
    {
        $this->commit();
    }

    public function getItem(mixed $key): CacheItemInterface
    {
        return $this->getItems([$key])->current();
    }

    /** @return \Generator<string, CacheItemInterface> Unlike an array, it keeps the key "7" a string. */
    public function getItems(array $keys = []): \Generator
    {
        $keys = array_unique(Arguments::keys($keys, self::ERROR));
        $this->commitIfDeferred(...$keys);
        return $this->items($keys, $this->cache->getMulti($keys));
    }

    public function hasItem(mixed $key): bool
    {
        $this->commitIfDeferred(Arguments::key($key, self::ERROR));
        return $this->cache->has($key);
    }

    public function clear(): bool
    {
        $this->deferred = [];
        return $this->cache->clear();
    }

    public function deleteItem(mixed $key): bool
    {
        return $this->deleteItems([$key]);
    }

    public function deleteItems(array $keys): bool
    {
        $keys = Arguments::keys($keys, self::ERROR);
        $this->deferred = array_diff_key($this->deferred, array_flip($keys));
        return $this->cache->deleteMulti($keys);
    }

    public function save(CacheItemInterface $item): bool
    {
        return $this->saveDeferred($item) && $this->commit();
    }

    public function saveDeferred(CacheItemInterface $item): bool
    {
        $entry = $this->entry($item);
        if ($entry !== null) {
            $this->deferred[$item->getKey()] = $entry;
        }
        return $entry !== null;
    }

    /** Entries with the same TTL and tags go out as one batch. */
    public function commit(): bool
    {
        $batches = [];
        foreach ($this->deferred as $key => $entry) {
            $terms = [$this->ttl($entry), $entry->tags];
            $name = serialize($terms);
            $batches[$name] ??= [[], ...$terms];
            $batches[$name][0][$key] = $entry->value;
        }
        $this->deferred = [];

        $isStored = true;
        foreach ($batches as [$values, $ttl, $tags]) {
            $isStored = $this->cache->setMulti($values, $ttl, $tags) && $isStored;
        }
        return $isStored;
    }

    abstract protected function item(string $key, bool $isHit, mixed $stored): CacheItemInterface;

    /** Null for an item of another kind of pool. */
    abstract protected function entry(CacheItemInterface $item): ?Entry;

    /** Rounded up, since an item that is given one second has less than that left when it is saved. */
    protected function ttl(Entry $entry): ?int
    {
        if ($entry->expiry === null) {
            return $this->defaultTtl;
        }
        return (int) ceil(max(0, min($entry->expiry - microtime(true), self::LONGEST_TTL)));
    }

    /** A read must see what was deferred. */
    protected function commitIfDeferred(string ...$keys): void
    {
        if ($this->deferred && array_intersect_key(array_flip($keys), $this->deferred)) {
            $this->commit();
        }
    }

    /**
     * @param array<string> $keys
     * @param array<string|int, mixed> $found
     */
    private function items(array $keys, array $found): \Generator
    {
        foreach ($keys as $key) {
            yield $key => $this->item($key, array_key_exists($key, $found), $found[$key] ?? null);
        }
    }
}
