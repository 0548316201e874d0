<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** Inside a builder nothing is deferred. */
final class Immediate extends Property
{
    public function check(Call $call): ?Violation
    {
        $outer = $call->isDeferred() ? $this->history->parent($this->history->calls[$call->asker]) : null;
        return $outer?->verb === Verb::Build
            ? new Violation('put off', "$call->id was deferred inside a builder", [$outer, ...$this->making($call)])
            : null;
    }
}
