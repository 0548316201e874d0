<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** A broken guarantee, and the calls that show it. */
final class Violation
{
    /** @param list<Call> $calls */
    public function __construct(public readonly string $kind, private string $summary, private array $calls)
    {
    }

    public function __toString(): string
    {
        $calls = array_column($this->calls, null, 'id');
        usort($calls, static fn (Call $a, Call $b) => $a->start <=> $b->start);
        $milliseconds = static fn (float $moment) => 1000 * ($moment - $calls[0]->start);

        $text = "$this->kind: $this->summary\n";
        foreach ($calls as $call) {
            $times = [$milliseconds($call->start), $milliseconds($call->end)];
            $text .= vsprintf("%9.3f to %8.3f ms  %-9s %s\n", [...$times, $call->id, $call]);
        }
        return $text;
    }
}
