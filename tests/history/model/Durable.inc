<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** A write that was acknowledged is lost only to a later one. The servers have too much room to evict anything. */
final class Durable extends Property
{
    public function check(Call $call): ?Violation
    {
        $misses = new Misses($this->history, $this->allowances);
        foreach ($misses->of($call) as $key => $write) {
            if (!$misses->causes($key, $write, $call)->valid()) {
                $calls = [...$this->lastMissed($key, $call), $write, ...$this->allowances->fencesOf($call), $call];
                return new Violation('lost', "$call->id did not find $key, which $write->id had stored", $calls);
            }
        }
        return null;
    }

    /** @return list<Call> the likeliest culprit, if there is one */
    private function lastMissed(string $key, Call $read): array
    {
        foreach ($this->history->writesTo($key)->begunBefore($read->start) as $write) {
            if ($write->isMissed()) {
                return [$write];
            }
        }
        return [];
    }
}
