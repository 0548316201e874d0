<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** The calls of one play, and ways to find them. */
final class History
{
    /** @var array<string, Call> by id, in the order of their starts */
    public readonly array $calls;
    /** @var array<string, list<Call>> */
    private array $byVerb = [];
    /** @var array<string, list<Call>> */
    private array $byParent = [];
    /** @var array<string, Timeline> */
    private array $timelines = [];
    /** @var array<int, array<int, list<Call>>> by row and version */
    private array $changes = [];

    /** @param list<Call> $calls */
    public function __construct(array $calls)
    {
        $starts = array_column($calls, 'start', 'id');
        asort($starts);
        $this->calls = array_replace($starts, array_column($calls, null, 'id'));
        self::endWithTheirWorkers($calls);
        array_map($this->index(...), $this->calls);
        array_walk($this->changes, static fn (array &$versions) => ksort($versions));
    }

    /** @return list<Call> */
    public function all(Verb $verb): array
    {
        return $this->byVerb[$verb->value] ?? [];
    }

    /** @return list<Call> */
    public function inside(Call $call): array
    {
        return $this->byParent[$call->id] ?? [];
    }

    public function parent(Call $call): ?Call
    {
        return $this->calls[$call->parent ?? ''] ?? null;
    }

    public function origin(Value $value): ?Call
    {
        return $this->calls[$value->origin] ?? null;
    }

    /** @return array<string, Value> what a read found in the cache, as opposed to what its own builder made */
    public function hits(Call $read): array
    {
        $hits = $read->verb->reads() ? $read->values : [];
        foreach ($this->inside($read) as $build) {
            $hits = array_filter($hits, static fn (Value $value) => $value->origin !== $build->id);
        }
        return $hits;
    }

    public function writesTo(string $key): Timeline
    {
        return $this->timelines["key $key"] ?? new Timeline();
    }

    /** @return list<Timeline> all the writes that can end what a write or build stored under a key */
    public function threatsTo(Call $origin, string $key): array
    {
        $timelines = [$this->timelines["key $key"] ?? null, $this->timelines["class $origin->class"] ?? null];
        foreach ($origin->tags as $tag) {
            $timelines[] = $this->timelines["tag $tag"] ?? null;
        }
        return array_values(array_filter($timelines));
    }

    /** @return iterable<Call> the changes that took a row past a version, and began before a moment */
    public function changesPast(int $row, int $version, float $moment): iterable
    {
        // A version has no change of its own if its writer was killed, or if another overtook it.
        for ($last = array_key_last($this->changes[$row] ?? [0]); ++$version <= $last;) {
            foreach ($this->changes[$row][$version] ?? [] as $change) {
                if ($change->start > $moment) {
                    return;
                }
                yield $change;
            }
        }
    }

    /** @param list<Call> $calls */
    private static function endWithTheirWorkers(array $calls): void
    {
        $unfinished = array_filter($calls, static fn (Call $call) => $call->end === INF);
        foreach (array_filter($calls, static fn (Call $call) => $call->verb === Verb::Kill) as $kill) {
            foreach ($unfinished as $call) {
                $call->end = $call->worker() === $kill->options['worker'] ? $kill->end : $call->end;
            }
        }
    }

    private function index(Call $call): void
    {
        $this->byVerb[$call->verb->value][] = $call;
        if ($call->parent !== null) {
            $this->byParent[$call->parent][] = $call;
        }
        if ($call->verb === Verb::Change) {
            $this->changes[$call->options['row']][$call->options['version']][] = $call;
        }
        foreach (self::targets($call) as $target) {
            ($this->timelines[$target] ??= new Timeline())->append($call);
        }
    }

    /** @return list<string> */
    private static function targets(Call $call): array
    {
        return match (true) {
            !$call->verb->writes() => [],
            $call->verb === Verb::Clear => ["class $call->class"],
            $call->keys === [] => array_map(static fn (string $tag) => "tag $tag", $call->tags),
            default => array_map(static fn (string $key) => "key $key", $call->keys),
        };
    }
}
