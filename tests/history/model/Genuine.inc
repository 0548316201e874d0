<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** A read gives only what a write or build had made for that key. */
final class Genuine extends Property
{
    public function check(Call $call): ?Violation
    {
        foreach ($call->verb->reads() ? $call->values : [] as $key => $value) {
            $origin = $value instanceof Value ? $this->history->origin($value) : null;
            if ($origin === null || $origin->start > $call->end || $value != ($origin->values[$key] ?? null)) {
                return new Violation('foreign', "$call->id got a value that nobody had made for $key", [$call]);
            }
        }
        return null;
    }
}
