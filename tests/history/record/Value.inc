<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** What the site caches. No two are alike, and each tells where it came from. */
final class Value
{
    /**
     * @param string $origin the id of the write or build that made it
     * @param array<int, int> $rows for each row that went into it, the oldest version
     * @param list<string> $sources the ids of the reads that gave its parts
     */
    public function __construct(
        public string $key,
        public string $origin,
        public array $rows = [],
        public array $sources = [],
    ) {
    }

    /** @param array<int, int> $rows versions by row */
    public function takeIn(array $rows): void
    {
        foreach ($rows as $row => $version) {
            $this->rows[$row] = min($version, $this->rows[$row] ?? $version);
        }
    }

    public function __toString(): string
    {
        $rows = array_map(static fn (int $row, int $n) => "row $row v$n", array_keys($this->rows), $this->rows);
        return "$this->key of $this->origin" . ($rows ? ' (' . implode(', ', $rows) . ')' : '');
    }
}
