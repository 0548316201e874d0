<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

use Symfony\Component\Cache\CacheItem;

/**
 * A value with its metadata, on its way to or from the servers.
 *
 * @internal
 */
final class Record
{
    /** A century. It keeps a far expiry, such as PHP_INT_MAX, within an integer. */
    private const LONGEST_TTL = 100 * 365 * 86400;
    /** No draw in isDue() is larger: it is a little over log(2^63). */
    private const LARGEST_DRAW = 44;

    /**
     * @param array<string, mixed> $stored All the metadata that is known.
     * @param bool $isTimed Whether a callback built it and gave it an expiry. Only then does Symfony record times.
     * @param float|int|null $end For a write: a Unix time as a float, seconds from the write as an integer, or never.
     */
    public function __construct(
        public readonly mixed $value,
        public readonly array $stored,
        public readonly bool $isTimed,
        private readonly float|int|null $end = null
    ) {
    }

    /** Rounded up, since an item that is given one second has less than that left when it is saved. */
    public function ttl(): ?int
    {
        $left = is_float($this->end) ? $this->end - microtime(true) : $this->end;
        return $left === null ? null : (int) ceil(max(0, min($left, self::LONGEST_TTL)));
    }

    /** @return list<string> */
    public function tags(): array
    {
        return array_map(strval(...), array_keys($this->stored[CacheItem::METADATA_TAGS] ?? []));
    }

    /**
     * ChainAdapter needs the expiry to copy an item upward, and Symfony 5 takes both times or neither.
     *
     * @return array<string, mixed>
     */
    public function metadata(): array
    {
        return isset($this->stored[CacheItem::METADATA_EXPIRY])
            ? $this->stored + [CacheItem::METADATA_CTIME => 0]
            : $this->withoutTimes();
    }

    /**
     * Psr16Cache::getMultiple() wraps each value that has times, so a batch shows only those that Symfony would.
     *
     * @return array<string, mixed>
     */
    public function batchMetadata(): array
    {
        return $this->isTimed ? $this->metadata() : $this->withoutTimes();
    }

    /** Draws whether to rebuild early. The chance grows with $beta and the build's time, and as the expiry nears. */
    public function isDue(float $beta): bool
    {
        if ($beta === INF) {
            return true;
        }
        $left = ($this->stored[CacheItem::METADATA_EXPIRY] ?? INF) - microtime(true);
        $reach = $beta * ($this->stored[CacheItem::METADATA_CTIME] ?? 0) / 1000;

        // A value that is served after its expiry is being rebuilt already.
        return $left > 0 && $left < $reach * self::LARGEST_DRAW
            && $left < $reach * log(PHP_INT_MAX / random_int(1, PHP_INT_MAX));
    }

    /** @return array<string, mixed> */
    private function withoutTimes(): array
    {
        return array_diff_key($this->stored, [CacheItem::METADATA_EXPIRY => 0, CacheItem::METADATA_CTIME => 0]);
    }
}
