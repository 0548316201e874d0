<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** Logs out while another of its requests changes the session, which must not bring the login back. */
final class HastyLeaver extends Visitor
{
    public const PAGES = ['tea', 'logout'];

    public function judge(array $acts, array $looks, array $replays): array
    {
        return self::undoneLogout($acts, [...$looks, ...$replays]);
    }
}
