<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** A page counts two events. The counter may miss one, but must not count more than there were. */
final class Counter extends Workload
{
    public const CALLS = 2;
    private const START = 100;

    public function prepare(Cache $cache): bool
    {
        return $cache->set($this->key, self::START);
    }

    public function act(Cache $cache): array
    {
        return [$cache->increment($this->key), $cache->increment($this->key)];
    }

    public function audit(Cache $cache): int
    {
        return (int) $cache->get($this->key);
    }

    public function judge(mixed $acted, mixed $found): array
    {
        return array_fill(0, max(0, $found - self::START - count($acted)), Harm::LandedTwice);
    }
}
