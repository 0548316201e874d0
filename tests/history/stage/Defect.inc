<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** A way to break a server, so that a correct client breaks its guarantees. Each reply still looks right. */
enum Defect
{
    case CasIgnoresToken;
    case AddOverwrites;
    case DeleteKeepsItem;
    case SetExpiresAtOnce;

    /** Gives the command line that the server gets in place of the client's. */
    public function rewrite(string $line): string
    {
        return match ($this) {
            self::CasIgnoresToken => preg_replace('/^cas (\S+ \d+ \d+ \d+) \d+/', 'set $1', $line),
            self::AddOverwrites => preg_replace('/^add /', 'set ', $line),
            self::DeleteKeepsItem => preg_replace('/^delete /', 'delete other:', $line),
            self::SetExpiresAtOnce => preg_replace('/^set (\S+ \d+) \d+/', 'set $1 -1', $line),
        };
    }
}
