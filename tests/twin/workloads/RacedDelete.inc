<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

use McProxy\Tests\Client;

/** Jobs belong to whoever deletes them. Another client takes one just before a batch does, and only one may succeed. */
final class RacedDelete extends Race
{
    public function prepare(Cache $cache): bool
    {
        return $cache->setMulti(array_fill_keys($this->keys(), 'job'));
    }

    public function act(Cache $cache): bool
    {
        return $cache->deleteMulti($this->keys());
    }

    public function cue(): string
    {
        return "/\\b(delete|md|ms|cas) $this->key-2\\s/";
    }

    public function rival(Client $client): bool
    {
        return $client->delete("$this->key-2");
    }

    public function audit(Cache $cache): array
    {
        return array_map($cache->get(...), $this->keys());
    }

    public function judge(mixed $acted, mixed $found): array
    {
        $left = array_fill(0, count(array_filter($found)), Harm::Outdated);
        return $acted ? [Harm::LandedTwice, ...$left] : $left;
    }

    private function keys(): array
    {
        return array_map(fn (int $job) => "$this->key-$job", range(1, 4));
    }
}
