<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** A Regenerator that may have its new id before the trouble, and has yet to write the session there. */
final class EarlyRegenerator extends Regenerator
{
    public const CALLS = 3;
}
