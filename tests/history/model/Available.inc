<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** Only a host that has been cut off meets an error. Since errors excuse so much, no other may pass unseen. */
final class Available extends Property
{
    public function check(Call $call): ?Violation
    {
        if ($call->error === null) {
            return null;
        }
        // No heal ends this, as a connection that a cut has closed can fail a call at any later time.
        foreach ($this->history->all(Verb::Cut) as $cut) {
            if ($cut->host === $call->host && $cut->start < $call->end) {
                return null;
            }
        }
        return new Violation('failed', "$call->id failed on a host that had not been cut off", [$call]);
    }
}
