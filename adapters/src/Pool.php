<?php

declare(strict_types=1);

namespace McProxy\Adapter;

use Psr\Cache\CacheItemInterface;

/** PSR-6, versions 1 to 3. */
final class Pool extends AbstractPool
{
    protected function item(string $key, bool $isHit, mixed $stored): Item
    {
        return new Item($key, $isHit, $stored);
    }

    protected function entry(CacheItemInterface $item): ?Entry
    {
        return $item instanceof Item ? new Entry($item->get(), $item->expiry()) : null;
    }
}
