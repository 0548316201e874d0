<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** What is kept of a play. */
final class Outcome
{
    /** Those to mcproxy. */
    public readonly int $calls;
    /** @var array<string, int> how often each thing happened that a feature is there to bring about */
    public readonly array $events;
    /** @var array<string, string> by kind, the first violation as it is to be printed */
    public readonly array $violations;

    /**
     * @param list<Violation> $violations
     * @param list<array<string, int|float>> $stats those of each host, and of the servers
     */
    public function __construct(public readonly Features $features, History $history, array $violations, array $stats)
    {
        $isToMcproxy = static fn (Call $call) => $call->class !== null && $call->verb !== Verb::Build;
        $this->calls = count(array_filter($history->calls, $isToMcproxy));
        $this->events = self::events($history, $stats);
        $this->violations = array_map(strval(...), array_column(array_reverse($violations), null, 'kind'));
    }

    private static function events(History $history, array $stats): array
    {
        $sum = static fn (string $name) => array_sum(array_column($stats, $name));
        $count = static fn (array $calls, \Closure $test) => count(array_filter($calls, $test));
        $builds = $history->all(Verb::Build);
        $isNested = static fn (Call $build) => $history->parent($history->parent($build))?->verb === Verb::Build;
        $isOvertaken = static fn (Call $build) => self::deletesDraft($history, $build, true);
        $isMissedRaw = static fn (Call $call) => $call->class === 'Memcached' && $call->isMissed();
        $seesRunningBatch = static fn (Call $read) => self::seesRunningBatch($history, $read);
        return [
            'hits' => $sum('hits'),
            'stale hits' => $sum('stale_hits'),
            'copies served' => $sum('local_hits'),
            'guesses used' => $sum('prefetch_used'),
            'hits in an outage' => $sum('outage_hits'),
            'waits for a build' => $sum('waits'),
            'results handed over' => $sum('handed_over'),
            'guarded misses that became hits' => $sum('builds_saved'),
            'hedges' => $sum('hedges'),
            'late tags that outlived other tags' => self::lateTagsKept($history),
            'late tags overtaken' => $count($builds, $isOvertaken),
            // A 32-bit PHP counts by cas alone.
            ...PHP_INT_SIZE === 8 ? ['steps by incr' => $sum('shadow_steps')] : [],
            'nested builds' => $count($builds, $isNested),
            'deferred builds' => $count($builds, static fn (Call $build) => $build->isDeferred()),
            'failed builds' => $count($builds, static fn (Call $build) => !$build->returned),
            'missed writes' => $count($history->calls, static fn (Call $call) => $call->isMissed()),
            'missed writes of Memcached' => $count($history->calls, $isMissedRaw),
            'batches read while they were set' => $count($history->all(Verb::Get), $seesRunningBatch),
            'locks held' => count($history->all(Verb::Hold)),
            'clears' => count($history->all(Verb::Clear)),
            'kills' => count($history->all(Verb::Kill)),
        ];
    }

    private static function seesRunningBatch(History $history, Call $read): bool
    {
        $value = current($read->values);
        $origin = $value instanceof Value ? $history->origin($value) : null;
        return $origin?->verb === Verb::Set && count($origin->keys) > 1 && $origin->end > $read->end;
    }

    /** Counts the values that were hit, although the epoch moved during their build. */
    private static function lateTagsKept(History $history): int
    {
        $kept = [];
        foreach ($history->calls as $read) {
            foreach ($read->verb->reads() && $read->error === null ? $read->values : [] as $value) {
                $build = $value instanceof Value ? $history->origin($value) : null;
                $isLater = $build?->verb === Verb::Build && $build->end < $read->start;
                if ($isLater && self::deletesDraft($history, $build, false)) {
                    $kept[$build->id] = true;
                }
            }
        }
        return count($kept);
    }

    private static function deletesDraft(History $history, Call $build, bool $itsOwn): bool
    {
        foreach ($history->inside($build) as $call) {
            if ($call->verb === Verb::DeleteTags && in_array($call->tags[0], $build->tags, true) === $itsOwn) {
                return true;
            }
        }
        return false;
    }
}
