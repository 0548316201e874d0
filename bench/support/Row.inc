<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Php, Server};

/** One comparison: a client named "mcproxy" against the fastest of the others. */
final class Row
{
    /**
     * @param array<string, \Closure(): Call> $clients each runs in the process that is timed
     * @param ?float $target the most that mcproxy's share may be
     * @param ?\Closure(string, list<Server>): Php $php gives each client a process of its own
     */
    public function __construct(
        public readonly string $name,
        public readonly array $clients,
        public readonly ?float $target = null,
        public readonly int $servers = 1,
        public readonly bool $inFpm = false,
        public readonly ?\Closure $php = null,
    ) {
    }
}
