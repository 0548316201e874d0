<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** An import rewrites some cached rows in one batch, and invalidates others in a second. */
final class Batch extends Workload
{
    public const CALLS = 2;

    public function prepare(Cache $cache): bool
    {
        return $cache->setMulti(array_fill_keys($this->keys(1, 6), 'old'));
    }

    public function act(Cache $cache): mixed
    {
        $cache->setMulti(array_fill_keys($this->keys(1, 3), 'new'));
        $cache->deleteMulti($this->keys(4, 6));
        return null;
    }

    public function audit(Cache $cache): array
    {
        return array_map($cache->get(...), $this->keys(1, 6));
    }

    public function judge(mixed $acted, mixed $found): array
    {
        return array_fill(0, count(array_keys($found, 'old', true)), Harm::Outdated);
    }

    private function keys(int $first, int $last): array
    {
        return array_map(fn (int $row) => "$this->key-$row", range($first, $last));
    }
}
