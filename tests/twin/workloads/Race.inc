<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

use McProxy\Tests\Client;

/** A workload on a healthy server, in the midst of whose act() another client writes. */
abstract class Race extends Workload
{
    /** A pattern for the bytes that are held back until the rival has had its turn. */
    abstract public function cue(): string;

    /** Gives false if it must try again, because the server has yet to carry out what came before the cue. */
    abstract public function rival(Client $client): bool;
}
