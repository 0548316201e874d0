<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** Is given a new id, which must have the login. If the site was told that the old id is gone, it must be. */
class Regenerator extends Visitor
{
    public const PAGES = ['regenerate'];

    public function judge(array $acts, array $looks, array $replays): array
    {
        return [...self::lostLogin([...$acts, ...$looks]), ...self::undoneLogout($acts, $replays)];
    }
}
