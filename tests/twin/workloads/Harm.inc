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
    case LostWrite = 'lost writes';
    case UndoneLogout = 'undone logouts';

    /** @return list<self> those that the plays of a class, or of a session handler, can find */
    public static function of(string $class): array
    {
        return isset(SessionPlan::HANDLERS[$class])
            ? [self::LostLogin, self::LostWrite, self::StuckLock, self::UndoneLogout]
            : [self::Outdated, self::LostLogin, self::StuckLock, self::LandedTwice];
    }

    /** The most that ours may count. */
    public function allowance(int $peer): int
    {
        return $this === self::UndoneLogout ? 0 : $peer;
    }
}
