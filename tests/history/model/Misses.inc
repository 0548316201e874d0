<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** Finds the writes that can explain why a key that had been stored was not there. */
final class Misses
{
    public function __construct(private History $history, private Allowances $allowances)
    {
    }

    /** @return iterable<string, Call> for each key that a call found missing, the last store that it had to reflect */
    public function of(Call $call): iterable
    {
        foreach ($this->foundMissing($call) as $key) {
            if (($store = $this->lastStore($key, $call)) !== null) {
                yield $key => $store;
            }
        }
    }

    /**
     * Any store that overlaps the last may have landed after it, so what can remove one of them is a cause.
     *
     * @return \Generator<Call> which may give a write more than once
     */
    public function causes(string $key, Call $last, Call $read): \Generator
    {
        foreach ($this->history->writesTo($key)->reaching($last->start, $read->end) as $write) {
            if ($write->verb->stores()) {
                yield from $this->removers($key, $write, $read);
            }
        }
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

    /** @return iterable<Call> */
    private function removers(string $key, Call $store, Call $read): iterable
    {
        foreach ($this->history->threatsTo($store, $key) as $timeline) {
            foreach ($timeline->reaching($store->start, $read->end) as $write) {
                if ($write->verb->invalidates() || $write->isMissed()) {
                    yield $write;
                }
            }
        }
        yield from $this->allowances->unrepairedAt($store, $key);
    }
}
