<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** An item as the server holds it. */
final class Item
{
    /** @param ?int $ttl seconds left, or -1 for no expiry */
    public function __construct(
        public readonly string $bytes,
        public readonly int $flags,
        public readonly ?int $cas = null,
        public readonly ?int $ttl = null,
    ) {
    }
}
