<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** Once a change has invalidated all that depends on a row, no read gives a value with an older version inside it. */
final class Nested extends Property
{
    public function check(Call $call): ?Violation
    {
        foreach ($this->history->hits($call) as $value) {
            if ($value->sources === [] || $call->start <= $this->allowances->outageEnd($call, $value)) {
                continue;
            }
            foreach ($value->rows as $row => $version) {
                $change = $this->bindingChange($row, $version, $call);
                if ($change !== null && ($trail = $this->trail($value, $change, $call)) !== null) {
                    $invalidations = $this->history->inside($change);
                    $calls = [$change, ...$invalidations, ...$trail, ...$this->allowances->fencesOf($call), $call];
                    return new Violation('nested', "$call->id got $value after $change->id", $calls);
                }
            }
        }
        return null;
    }

    private function bindingChange(int $row, int $version, Call $read): ?Call
    {
        foreach ($this->history->changesPast($row, $version, $read->start) as $change) {
            if ($this->allowances->binds($change, $read)) {
                return $change;
            }
        }
        return null;
    }

    /** @return ?list<Call> the builds and reads by which the old row came into a value, unless an outage excuses all */
    private function trail(Value $value, Call $change, Call $read): ?array
    {
        $making = $this->making($this->history->origin($value));
        $excused = false;
        foreach ($this->outdatedParts($value, $change) as $source => $part) {
            $rest = $this->isExcused($source, $part, $read) ? null : $this->trail($part, $change, $read);
            if ($rest !== null) {
                return [...$making, $source, ...$rest];
            }
            $excused = true;
        }
        return $excused ? null : $making;
    }

    /** @return iterable<Call, Value> each with the read that gave it */
    private function outdatedParts(Value $value, Call $change): iterable
    {
        foreach ($value->sources as $id) {
            foreach ($this->history->calls[$id]->values as $part) {
                if (($part->rows[$change->options['row']] ?? INF) < $change->options['version']) {
                    yield $this->history->calls[$id] => $part;
                }
            }
        }
    }

    /** What is made from a value of the outage store is fresh for as long as that is, and then stale. */
    private function isExcused(Call $source, Value $part, Call $read): bool
    {
        $end = isset($this->history->hits($source)[$part->key]) ? $this->allowances->outageEnd($source, $part) : -INF;
        return $source->start <= $end && ($read->start <= $end || $this->allowances->takesStale($read));
    }
}
