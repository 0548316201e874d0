<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

use Symfony\Component\Cache\CacheItem;

/**
 * The way into Symfony's CacheItem. It is final and lacks accessors, so it is reached by bound closures, as Symfony's
 * own adapters reach it.
 *
 * @internal
 */
final class Items
{
    /**
     * @param Record|null $record Null for a miss.
     * @param array<string, mixed> $metadata
     */
    public static function make(string $key, ?Record $record, array $metadata): CacheItem
    {
        $item = new CacheItem();
        (function () use ($key, $record, $metadata): void {
            $this->key = $key;
            $this->isHit = $record !== null;
            $this->isTaggable = true;
            $this->value = $record?->value;
            $this->metadata = $metadata;
        })->call($item);
        return $item;
    }

    /** Notes how long its build took, which began at that hrtime(). */
    public static function timed(CacheItem $item, int|float $start): CacheItem
    {
        $time = [CacheItem::METADATA_CTIME => (int) ceil((hrtime(true) - $start) / 1e6)];
        (fn (): array => $this->newMetadata = $time + $this->newMetadata)->call($item);
        return $item;
    }

    /** What is to be stored for an item. From now on the item shows the tags that it is saved with. */
    public static function record(CacheItem $item, int $defaultLifetime): Record
    {
        [$expiry, $metadata] = (function (): array {
            unset($this->metadata[CacheItem::METADATA_TAGS]);
            foreach (array_keys($this->newMetadata[CacheItem::METADATA_TAGS] ?? []) as $tag) {
                $this->metadata[CacheItem::METADATA_TAGS][$tag] = (string) $tag;
            }
            return [$this->expiry, $this->newMetadata];
        })->call($item);

        // Symfony marks an item that must outlast the default lifetime by an expiry of 0, as an integer.
        if ($expiry === 0 || ($expiry === null && !$defaultLifetime)) {
            return new Record($item->get(), $metadata, false);
        }
        $metadata[CacheItem::METADATA_EXPIRY] = $expiry ?? microtime(true) + $defaultLifetime;
        $isTimed = $expiry !== null && !empty($metadata[CacheItem::METADATA_CTIME]);
        return new Record($item->get(), $metadata, $isTimed, $expiry === null ? $defaultLifetime : (float) $expiry);
    }
}
