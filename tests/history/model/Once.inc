<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/**
 * A write lands once. The other properties let it land at any moment of its call, or later if it failed. This one holds
 * it to the moment by which a read has shown it to have landed.
 */
final class Once extends Property
{
    /** @var array<string, array<string, Call>> by the id of a write and by key, the first read to end that showed it */
    private array $witnesses = [];

    public function check(Call $call): ?Violation
    {
        return $this->storedAgain($call) ?? $this->deletedAgain($call);
    }

    /** A value was seen, another write then ended it, and it is back. */
    private function storedAgain(Call $read): ?Violation
    {
        foreach ($this->history->hits($read) as $key => $value) {
            $store = $this->history->origin($value);
            if (!$store->verb->stores()) {
                continue;
            }
            $witness = $this->witness($store, $key, $read);
            foreach ($this->history->writesTo($key)->begunBetween($witness->end, $read->start) as $write) {
                if ($write->acknowledged && $this->allowances->binds($write, $read)) {
                    return $this->violation($store, $key, [$witness, $write, $read]);
                }
            }
        }
        return null;
    }

    /** A key went, was stored anew and went again, and one delete is all that can explain either. */
    private function deletedAgain(Call $read): ?Violation
    {
        $misses = new Misses($this->history, $this->allowances);
        foreach ($misses->of($read) as $key => $store) {
            $delete = self::sole($misses->causes($key, $store, $read));
            // One that was missed may land, and then be repaired as well.
            if ($delete?->verb !== Verb::Delete || $delete->isMissed()) {
                continue;
            }
            $witness = $this->witness($delete, $key, $read);
            if ($witness->end < $store->start) {
                return $this->violation($delete, $key, [$witness, $store, $read]);
            }
        }
        return null;
    }

    private function witness(Call $write, string $key, Call $read): Call
    {
        $first = $this->witnesses[$write->id][$key] ?? $read;
        return $this->witnesses[$write->id][$key] = $read->end < $first->end ? $read : $first;
    }

    /** @param array{Call, Call, Call} $calls the two reads, and between them the write that was undone */
    private function violation(Call $write, string $key, array $calls): Violation
    {
        $summary = "$write->id wrote $key before {$calls[1]->id}, and again after it";
        return new Violation('twice', $summary, [$write, ...$calls]);
    }

    /** @param iterable<Call> $calls */
    private static function sole(iterable $calls): ?Call
    {
        $sole = null;
        foreach ($calls as $call) {
            if (($sole ??= $call) !== $call) {
                return null;
            }
        }
        return $sole;
    }
}
