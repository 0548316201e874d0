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
     * @param list<array<string, int|float>> $stats those of each host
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
        return [
            'hits' => $sum('hits'),
            'stale hits' => $sum('stale_hits'),
            'copies served' => $sum('local_hits'),
            'guesses used' => $sum('prefetch_used'),
            'hits in an outage' => $sum('outage_hits'),
            'waits for a build' => $sum('waits'),
            'nested builds' => $count($builds, $isNested),
            'deferred builds' => $count($builds, static fn (Call $build) => $build->isDeferred()),
            'failed builds' => $count($builds, static fn (Call $build) => !$build->returned),
            'missed writes' => $count($history->calls, static fn (Call $call) => $call->isMissed()),
            'clears' => count($history->all(Verb::Clear)),
            'kills' => count($history->all(Verb::Kill)),
        ];
    }
}
