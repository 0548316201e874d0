<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** A lock has one holder at a time. The site's outlast the play, and their namespace is never cleared. */
final class Exclusive extends Property
{
    /** @var array<string, Call> by lock, the hold that began last */
    private array $latest = [];

    public function check(Call $call): ?Violation
    {
        if ($call->verb !== Verb::Hold) {
            return null;
        }
        $before = $this->latest[$call->options['lock']] ?? null;
        $this->latest[$call->options['lock']] = $call;

        // Nothing frees the lock of a holder that was killed.
        return $before !== null && (!$before->returned || $before->end > $call->start)
            ? new Violation('lock shared', "$call->id holds the lock of $before->id", [$before, $call])
            : null;
    }
}
