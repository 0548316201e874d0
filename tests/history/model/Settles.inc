<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** Once changes stop, even reads that take stale values come to the last version of every row. */
final class Settles extends Property
{
    public function check(Call $call): ?Violation
    {
        foreach ($call->verb === Verb::Settle ? $this->lastReads($call) : [] as $key => $read) {
            $value = $read->values[$key];
            if (($change = $this->missingChange($value)) !== null) {
                $calls = [$change, ...$this->making($this->history->origin($value)), $read];
                return new Violation('unsettled', "$read->id still got $value, long after $change->id", $calls);
            }
        }
        return null;
    }

    /** @return array<string, Call> by key */
    private function lastReads(Call $settle): array
    {
        $reads = [];
        foreach ($this->history->inside($settle) as $call) {
            $reads = array_fill_keys(array_keys($call->values), $call) + $reads;
        }
        return $reads;
    }

    private function missingChange(Value $value): ?Call
    {
        foreach ($value->rows as $row => $version) {
            foreach ($this->history->changesPast($row, $version, INF) as $change) {
                if ($change->acknowledged) {
                    return $change;
                }
            }
        }
        return null;
    }
}
