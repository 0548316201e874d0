<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** One guarantee. Model lists them all. */
abstract class Property
{
    final public function __construct(protected History $history, protected Allowances $allowances)
    {
    }

    abstract public function check(Call $call): ?Violation;

    /** @return list<Call> a write, or a build with the call that asked for it */
    protected function making(Call $origin): array
    {
        return $origin->asker === null ? [$origin] : [$this->history->calls[$origin->asker], $origin];
    }
}
