<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** A pause, a cut or a restart, and the requests that meet it. */
final class Trouble
{
    /** @param list<Visit> $visits in the order of their times */
    public function __construct(
        public readonly string $kind,
        public readonly float $seconds,
        public readonly array $visits,
    ) {
    }
}
