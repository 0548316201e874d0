<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

use McProxy\Adapter\AbstractPool;
use McProxy\Adapter\Arguments;
use McProxy\Adapter\Entry;
use McProxy\Adapter\InvalidPoolArgument;
use McProxy\Build;
use McProxy\Cache;
use Psr\Cache\CacheItemInterface;
use Symfony\Component\Cache\Adapter\TagAwareAdapterInterface;
use Symfony\Component\Cache\CacheItem;
use Symfony\Component\Cache\ResettableInterface;
use Symfony\Contracts\Cache\TagAwareCacheInterface;

/**
 * A Symfony cache pool whose get() runs its callback in one process at a time, across hosts.
 *
 * It stores [value, metadata], since Symfony's ChainAdapter and TagAwareAdapter need an item's metadata back.
 * CacheItem is final and has no accessors for that, so it is reached by bound closures, as Symfony's adapters do.
 */
final class Adapter extends AbstractPool implements
    TagAwareAdapterInterface,
    TagAwareCacheInterface,
    ResettableInterface
{
    /**
     * FrameworkBundle fills in the first two arguments.
     *
     * @param int $defaultLifetime Seconds for an item without an expiry. 0: no expiry.
     * @param string|null $servers As in mcproxy.servers, which null means.
     * @param array<string, scalar> $options Settings, named without "mcproxy.".
     * @param int $stale Seconds after its expiry in which get() may serve a value while another process rebuilds it.
     */
    public function __construct(
        string $namespace = '',
        int $defaultLifetime = 0,
        ?string $servers = null,
        array $options = [],
        private readonly int $stale = 0
    ) {
        if ($defaultLifetime < 0 || $stale < 0) {
            throw new InvalidPoolArgument(($stale < 0 ? '$stale' : '$defaultLifetime') . ' must not be negative');
        }
        parent::__construct(new Cache($servers, "symfony:$namespace", $options), $defaultLifetime ?: null);
    }

    public function get(string $key, callable $callback, ?float $beta = null, ?array &$metadata = null): mixed
    {
        $beta ??= 1.0;
        if (!($beta >= 0)) {
            throw new InvalidPoolArgument("\$beta must be 0 or more, $beta given");
        }
        $this->commitIfDeferred(Arguments::key($key, self::ERROR));

        [$value, $metadata] = $this->cache->remember(
            $key,
            $this->defaultTtl,
            fn (Build $build): array => $this->build($key, $callback, $build),
            stale: $this->stale,
            early: $beta
        );
        return $value;
    }

    public function getItem(mixed $key): CacheItem
    {
        return parent::getItem($key);
    }

    public function delete(string $key): bool
    {
        return $this->deleteItem($key);
    }

    public function invalidateTags(array $tags): bool
    {
        $tags = Arguments::keys($tags, self::ERROR, 'tag');
        // Stored later, a deferred item would outlive the invalidation.
        $this->commit();
        return $this->cache->deleteTags($tags);
    }

    /** Memcached cannot find keys by a prefix, so the whole pool goes. */
    public function clear(string $prefix = ''): bool
    {
        return parent::clear();
    }

    /** Symfony calls this between the requests or messages of a long-running process. */
    public function reset(): void
    {
        $this->commit();
        Cache::endRequest();
    }

    protected function item(string $key, bool $isHit, mixed $stored): CacheItem
    {
        $item = new CacheItem();
        (function () use ($key, $isHit, $stored): void {
            $this->key = $key;
            $this->isHit = $isHit;
            $this->isTaggable = true;
            [$this->value, $this->metadata] = $stored ?? [null, []];
        })->call($item);
        return $item;
    }

    /** @param array<string, mixed> $metadata To store beside the item's own. */
    protected function entry(CacheItemInterface $item, array $metadata = []): ?Entry
    {
        if (!$item instanceof CacheItem) {
            return null;
        }
        [$expiry, $own] = (fn (): array => [$this->expiry, $this->newMetadata])->call($item);
        $metadata += $own;

        // Symfony marks an item that must outlast the default lifetime by an expiry of 0, as an integer.
        if ($expiry === 0) {
            $expiry = INF;
        } elseif ($expiry !== null || $this->defaultTtl !== null) {
            $metadata[CacheItem::METADATA_EXPIRY] = $expiry ?? microtime(true) + $this->defaultTtl;
        }
        $tags = array_map(strval(...), array_keys($metadata[CacheItem::METADATA_TAGS] ?? []));
        return new Entry([$item->get(), $metadata], $expiry, $tags);
    }

    /** @return array{mixed, array<string, mixed>} */
    private function build(string $key, callable $callback, Build $build): array
    {
        $item = $this->item($key, false, null);
        $save = true;
        $start = hrtime(true);
        $item->set($callback($item, $save));

        $entry = $this->entry($item, [CacheItem::METADATA_CTIME => (int) ceil((hrtime(true) - $start) / 1e6)]);
        $build->ttl($this->ttl($entry));
        $build->tag(...$entry->tags);
        if (!$save) {
            $build->skip();
        }
        return $entry->value;
    }
}
