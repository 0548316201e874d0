<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

use McProxy\Tests\Server;

use function McProxy\Tests\now;

/** A pause, a cut or a restart, and the requests that meet it. */
final class Trouble
{
    public const VISITS = 9;
    private const VISITS_AFTER = 2;
    private const JUST_AFTER = 0.03;
    /** Seconds by which a visit may miss its time in a pause. At half a beat, a timeout would change sides. */
    private const SLACK = 0.3 * Plan::BEAT;

    public readonly float $seconds;
    /** @var list<Visit> in the order of their times */
    public readonly array $visits;

    /** @param \Closure(bool): (Workload|Visitor) $draw is told whether the visit comes after the trouble */
    public function __construct(public readonly string $kind, \Closure $draw)
    {
        $this->seconds = mt_rand(1, 40) / 10;
        $beats = (int) floor($this->seconds / Plan::BEAT - 0.5);
        $visits = [];
        for ($i = 0; $i < self::VISITS; $i++) {
            $workload = $draw($isAfter = $i < self::VISITS_AFTER);
            $lead = $beats < 0 ? $this->seconds : (mt_rand(0, $beats) + 0.5) * Plan::BEAT;
            $visits[] = new Visit($workload, mt_rand(0, $workload::CALLS - 1), $isAfter ? self::JUST_AFTER : -$lead);
        }
        usort($visits, static fn (Visit $a, Visit $b) => $a->at <=> $b->at);
        $this->visits = $visits;
    }

    /**
     * Makes the trouble, and begins each visit at its time.
     *
     * @param \Closure(Visit, int): void $begin is also given the visit's index
     * @return float when the trouble ended
     */
    public function strike(Server $server, Link $link, Site $site, \Closure $begin): float
    {
        $this->kind === 'pause' ? $server->pause() : $link->cut();
        if ($this->kind === 'restart') {
            $server->restart();
        }
        [$end, $isOver] = [now() + $this->seconds, false];
        foreach ($this->visits as $i => $visit) {
            if ($visit->at > 0 && !$isOver) {
                $site->idleUntil($end);
                $this->kind === 'pause' ? $server->resume() : $link->open();
                [$end, $isOver] = [now(), true];
            }
            $site->idleUntil($end + $visit->at);
            $begin($visit, $i);
        }
        return $end;
    }

    /** @param list<array> $calls of the visit's request, as Trace has them */
    public function wasOnTime(Visit $visit, array $calls, float $end): bool
    {
        $began = $calls[$visit->healthyCalls]['began'] ?? null;
        return $this->kind !== 'pause' || $visit->at > 0 || $began === null
            || abs($began - $end - $visit->at) < self::SLACK;
    }

    /** @return array{when: string, story: string} */
    public function describe(Visit $visit): array
    {
        return [
            'when' => ($visit->at < 0 ? 'in a ' : 'after a ') . $this->kind,
            'story' => "a $this->kind from -$this->seconds s to 0, after $visit->healthyCalls calls",
        ];
    }
}
