<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** Every step of the counter counts, and once. Each is by 1, and nothing else writes the counter. */
final class Counted extends Property
{
    /** @var ?list<float> when each step began, in ascending order */
    private ?array $starts = null;
    /** @var list<float> when each acknowledged step ended, likewise */
    private array $ends = [];
    /** @var array<int, Call> by count, the first step that was told it */
    private array $told = [];

    public function check(Call $call): ?Violation
    {
        if ($call->verb !== Verb::Increment || !$call->acknowledged) {
            return null;
        }
        $this->starts ?? $this->index();
        $count = current($call->values);
        $least = Timeline::firstAbove($this->ends, $call->start) + 1;
        $most = Timeline::firstAbove($this->starts, $call->end);
        $first = $this->told[$count] ??= $call;

        return match (true) {
            $count < $least => new Violation('step lost', "$call->id got $count, not $least or more", [$call]),
            $count > $most => new Violation('step doubled', "$call->id got $count, not $most or less", [$call]),
            $first !== $call
                => new Violation('count shared', "$call->id got $count, as did $first->id", [$first, $call]),
            default => null,
        };
    }

    private function index(): void
    {
        $steps = $this->history->all(Verb::Increment);
        $this->starts = array_column($steps, 'start');
        $this->ends = array_column(array_filter($steps, static fn (Call $step) => $step->acknowledged), 'end');
        sort($this->ends);
    }
}
