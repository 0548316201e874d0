<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** What the oracles count. */
enum Harm: string
{
    case Outdated = 'outdated values';
    case LostLogin = 'lost logins';
    case StuckLock = 'stuck locks';
    case LandedTwice = 'writes landed twice';
}
