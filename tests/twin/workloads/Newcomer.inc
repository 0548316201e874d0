<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** Logs in by a form, whose token must still be in its session. */
final class Newcomer extends Visitor
{
    public const ARRIVAL = 'form';
    public const PAGES = ['submit'];

    public function judge(array $acts, array $looks, array $replays): array
    {
        return self::lostLogin($looks);
    }
}
