<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

use McProxy\Tests\Fpm;

/** The sums of many plays. */
final class Totals
{
    public int $plays = 0;
    public int $calls = 0;
    /** @var array<string, int> */
    public array $events = [];
    /** @var array<string, int> by kind, the plays that had a violation */
    public array $violations = [];

    /** Prints the first violation of each kind, and for later ones the seed. */
    public function add(Outcome $outcome): void
    {
        $this->plays++;
        $this->calls += $outcome->calls;
        foreach ($outcome->events as $event => $count) {
            $this->events[$event] = ($this->events[$event] ?? 0) + $count;
        }
        foreach ($outcome->violations as $kind => $first) {
            $this->violations[$kind] = ($this->violations[$kind] ?? 0) + 1;
            echo $outcome->features, $this->violations[$kind] === 1 ? "\n$first\n" : ": $kind\n";
        }
    }

    /** @return list<string> the events that never happened, although this PHP can bring them about */
    public function unmet(): array
    {
        return array_values(array_diff(array_keys($this->events, 0), Fpm::binary() === null ? ['hedges'] : []));
    }
}
