<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

use McProxy\Tests\Client;

/** Another client deletes the first key of a batch of sets as soon as it exists. It must stay deleted. */
final class RacedSet extends Race
{
    public function prepare(Cache $cache): bool
    {
        return $cache->get("$this->key-1") === false;
    }

    public function act(Cache $cache): bool
    {
        return $cache->setMulti(array_fill_keys(array_map(fn (int $row) => "$this->key-$row", range(1, 9)), 'new'));
    }

    public function cue(): string
    {
        return "/\\b(set|ms) $this->key-2 /";
    }

    public function rival(Client $client): bool
    {
        return $client->delete("$this->key-1");
    }

    public function audit(Cache $cache): mixed
    {
        return $cache->get("$this->key-1");
    }

    public function judge(mixed $acted, mixed $found): array
    {
        return $found === false ? [] : [Harm::LandedTwice];
    }
}
