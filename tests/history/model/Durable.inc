<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** A write that was acknowledged is lost only to a later one. The servers have too much room to evict anything. */
final class Durable extends Property
{
    public function check(Call $call): ?Violation
    {
        foreach ($this->foundMissing($call) as $key) {
            $write = $this->lastStore($key, $call);
            if ($write !== null && !$this->mayBeGone($key, $write, $call)) {
                $calls = [...$this->lastMissed($key, $call), $write, ...$this->allowances->fencesOf($call), $call];
                return new Violation('lost', "$call->id did not find $key, which $write->id had stored", $calls);
            }
        }
        return null;
    }

    /** @return list<string> */
    private function foundMissing(Call $call): array
    {
        return match (true) {
            !$call->returned, $call->error !== null => [],
            $call->verb->reads() => array_diff($call->keys, array_keys($this->history->hits($call))),
            default => $call->verb === Verb::Add && $call->acknowledged ? $call->keys : [],
        };
    }

    private function lastStore(string $key, Call $read): ?Call
    {
        foreach ($this->history->writesTo($key)->begunBefore($read->start) as $write) {
            if ($write->verb->stores() && $write->acknowledged && $this->allowances->binds($write, $read)) {
                return $write;
            }
        }
        return null;
    }

    /** Any store that overlaps the last may have landed after it, so it is enough that one of them can be gone. */
    private function mayBeGone(string $key, Call $last, Call $read): bool
    {
        foreach ($this->history->writesTo($key)->reaching($last->start, $read->end) as $write) {
            if ($write->verb->stores() && $this->isThreatened($key, $write, $read)) {
                return true;
            }
        }
        return false;
    }

    private function isThreatened(string $key, Call $store, Call $read): bool
    {
        foreach ($this->history->threatsTo($store, $key) as $timeline) {
            foreach ($timeline->reaching($store->start, $read->end) as $write) {
                if ($write->verb->invalidates() || $write->isMissed()) {
                    return true;
                }
            }
        }
        return false;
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
