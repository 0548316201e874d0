<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** Every reason that the documentation gives for which a read may be behind a write. The properties allow no other. */
final class Allowances
{
    /** Repairing a missed write may remove what was written this long after it. */
    private const MISSED_WRITE_SECONDS = 2.0;
    /** For this long, a write trusts the namespace's marker that its request last saw. */
    private const MARKER_SECONDS = 1.0;

    /** @var array<string, Call> by the id of a read, the last call of its request that left no reply fetched ahead */
    private array $fences = [];
    /** @var array<string, ?Call> by the id of a read, the last lock that its request had taken */
    private array $locks = [];
    private RawRepairs $rawRepairs;

    public function __construct(
        private History $history,
        private float $localTtl = 0.0,
        private float $prefetch = 0.0,
        private float $outageTtl = 0.0,
    ) {
        $this->rawRepairs = new RawRepairs($history);
        $fences = $locks = [];
        foreach ($history->calls as $call) {
            $fence = $fences[$call->request] ??= $call;
            if ($call->verb->reads()) {
                $this->fences[$call->id] = $fence;
                $this->locks[$call->id] = $locks[$call->request] ?? null;
            } elseif ($call->verb === Verb::Hold) {
                $locks[$call->request] = $call;
            } elseif ($call->verb === Verb::Wait || ($call->verb->writes() && $call->acknowledged)) {
                $fences[$call->request] = $call;
                $locks[$call->request] = $call->verb === Verb::Add ? $call : ($locks[$call->request] ?? null);
            }
        }
    }

    /** Until when a write may end values that others write. */
    public static function reach(Call $write): float
    {
        return $write->end + match (true) {
            $write->error !== null && !$write->acknowledged, !$write->returned => self::MISSED_WRITE_SECONDS,
            $write->verb === Verb::Clear => self::MARKER_SECONDS,
            default => 0.0,
        };
    }

    /** Whether a read has to reflect a write, or a whole change. */
    public function binds(Call $write, Call $read): bool
    {
        if ($this->leavesStale($write) && $this->takesStale($read)) {
            return false;
        }
        $horizon = $write->request === $read->request ? $read->start : $this->horizon($read, $write->host);
        return $this->inForceFrom($write, $read->host) < $horizon;
    }

    /** Whether a write was missed, and is not repaired under one of its keys. */
    public function isSpared(Call $write, string $key): bool
    {
        return $this->rawRepairs->spares($write, $key);
    }

    /** @return iterable<Call> missed writes of other hosts whose repair may remove a store, however long after them */
    public function unrepairedAt(Call $store, string $key): iterable
    {
        return $this->rawRepairs->pendingAt($store, $key);
    }

    public function takesStale(Call $read): bool
    {
        return $read->verb === Verb::Remember ? ($read->options['stale'] ?? null) !== 0 : $read->class === 'MC';
    }

    /** Until when a read that met an outage could be given a value whatever had been written. Else -INF. */
    public function outageEnd(Call $read, Value $value): float
    {
        $build = $this->history->origin($value);
        if ($read->error === null || $build->verb !== Verb::Build || $build->host !== $read->host) {
            return -INF;
        }
        // The value is stored at some moment between the builder's return and that of the call which ran it.
        return $this->history->parent($build)->end + $this->outageTtl;
    }

    /** @return list<Call> the earlier calls of its request that leave a read no excuse in a guess or a copy */
    public function fencesOf(Call $read): array
    {
        return array_values(array_filter([
            $this->prefetch > 0 ? $this->fences[$read->id] ?? null : null,
            $this->localTtl > 0 ? $this->locks[$read->id] ?? null : null,
        ]));
    }

    private function leavesStale(Call $write): bool
    {
        return $write->verb->expires() || array_filter($this->history->inside($write), $this->leavesStale(...));
    }

    private function inForceFrom(Call $write, string $host): float
    {
        if ($write->acknowledged || ($write->isMissed() && $write->host === $host)) {
            return $write->end;
        }
        foreach ($write->isMissed() ? $this->history->all(Verb::FullRepair) : [] as $repair) {
            if ($repair->host === $write->host && $repair->start > $write->end) {
                return $repair->end;
            }
        }
        return INF;
    }

    /** The earliest moment that a read may reflect of a host's writes. A copy and a guess do not add up. */
    private function horizon(Call $read, string $writersHost): float
    {
        if (!$read->verb->reads() || $this->history->parent($read)?->verb === Verb::Build) {
            return $read->start;
        }
        $fence = $this->fences[$read->id];
        $guessed = max($read->start - $this->prefetch, $fence->verb === Verb::Wait ? $fence->end : $fence->start);
        $lock = $this->locks[$read->id];
        $copied = max($read->start - $this->localTtl, $lock?->options['asked_at'] ?? $lock?->start ?? 0.0);
        return $writersHost === $read->host ? $guessed : min($guessed, $copied);
    }
}
