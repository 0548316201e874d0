<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/**
 * One thing that sites do, and its oracle. It has keys of its own, so that no two requests race for them.
 * prepare(), act() and audit() each run in a request of their own, and only act() meets trouble.
 */
abstract class Workload
{
    /** The calls that act() makes on a healthy server. A trouble may begin before any of them. */
    public const CALLS = 1;

    final public function __construct(public readonly string $key)
    {
    }

    /** Gives whether it worked. */
    abstract public function prepare(Cache $cache): bool;

    abstract public function act(Cache $cache): mixed;

    /** Looks at what is left, once the server is back. */
    abstract public function audit(Cache $cache): mixed;

    /** @return list<Harm> from the results of act() and audit() */
    abstract public function judge(mixed $acted, mixed $found): array;
}
