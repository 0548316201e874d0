<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** Logs out. Its id must never be logged in again. */
final class Leaver extends Visitor
{
    public const PAGES = ['logout'];

    public function judge(array $acts, array $looks, array $replays): array
    {
        return self::undoneLogout($acts, [...$looks, ...$replays]);
    }
}
