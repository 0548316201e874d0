<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** Polls from two tabs, one of which only reads, and changes nothing. */
final class Poller extends Visitor
{
    public const PAGES = ['poll', 'peek'];

    public function judge(array $acts, array $looks, array $replays): array
    {
        return self::lostLogin([...$acts, ...$looks]);
    }
}
