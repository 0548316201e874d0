<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** A read gives no value that a write has ended. */
final class Current extends Property
{
    public function check(Call $call): ?Violation
    {
        foreach ($this->history->hits($call) as $key => $value) {
            $origin = $this->history->origin($value);
            $write = $this->endedBy($origin, $key, $call);
            if ($write !== null && $call->start > $this->allowances->outageEnd($call, $value)) {
                $calls = [...$this->making($origin), $write, ...$this->allowances->fencesOf($call), $call];
                return new Violation(self::kind($origin, $write), "$call->id got $value after $write->id", $calls);
            }
        }
        return null;
    }

    private function endedBy(Call $origin, string $key, Call $read): ?Call
    {
        foreach ($this->history->threatsTo($origin, $key) as $timeline) {
            foreach ($timeline->begunBetween($this->surelyBegun($origin), $read->start) as $write) {
                if ($this->allowances->binds($write, $read) && !$this->allowances->isSpared($write, $key)) {
                    return $write;
                }
            }
        }
        return null;
    }

    /**
     * The moment from which any write that begins is later than the value. For a build that is its claim, which no
     * caller can see: it comes after the call to remember, but before both its return and the builder's start.
     */
    private function surelyBegun(Call $origin): float
    {
        return $origin->verb === Verb::Build
            ? min($origin->start, $this->history->calls[$origin->asker]->end)
            : Allowances::reach($origin);
    }

    private static function kind(Call $origin, Call $write): string
    {
        return match (true) {
            $write->isMissed() => 'unrepaired',
            $origin->verb === Verb::Build && $write->start < $origin->end => 'overtaken',
            default => 'outdated',
        };
    }
}
