<?php

declare(strict_types=1);

namespace McProxy\Bench;

/** How a build ends, once it has taken its usual time. */
enum Outcome
{
    case Value;
    case Exception;
    case FatalError;
    case Killed;
    case Hang;

    public const HANG_SECONDS = 8;

    public function happen(): void
    {
        match ($this) {
            self::Value => null,
            self::Exception => throw new \DomainException('The build failed'),
            self::FatalError => str_repeat('x', 1 << 30), // Past memory_limit.
            self::Killed => exec('kill -KILL ' . getmypid()),
            self::Hang => sleep(self::HANG_SECONDS),
        };
    }
}
