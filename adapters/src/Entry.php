<?php

declare(strict_types=1);

namespace McProxy\Adapter;

/**
 * What is to be stored for an item.
 *
 * @internal
 */
final class Entry
{
    /**
     * @param float|null $expiry A Unix time. Null: the pool's default.
     * @param list<string> $tags
     */
    public function __construct(
        public readonly mixed $value,
        public readonly ?float $expiry,
        public readonly array $tags = []
    ) {
    }
}
