<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** Puts two things in its cart, from concurrent requests. One that is missing is lost, with a warning or without. */
final class Shopper extends Visitor
{
    public const PAGES = ['tea', 'milk'];

    public function judge(array $acts, array $looks, array $replays): array
    {
        $missing = array_diff(self::PAGES, end($looks)['found']['cart'] ?? []);
        return [...self::lostLogin([...$acts, ...$looks]), ...array_fill(0, count($missing), Harm::LostWrite)];
    }
}
