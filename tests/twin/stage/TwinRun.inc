<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

use McProxy\Tests\Php;
use McProxy\Tests\Process;

/** Plays seeds on both sides, each play in a process of its own. They mostly sleep, so many run at once. */
final class TwinRun
{
    private const TRIES = 5;
    /** Microseconds between starts, which are the costly part of a play. */
    private const STAGGER = 50000;

    public function __construct(private int $jobs)
    {
    }

    /** @return list<string> what can be played: the classes, and the session handlers */
    public static function classes(): array
    {
        return array_keys(Cache::CLASSES + SessionPlan::HANDLERS);
    }

    /** @return list<int> from "17" or "1-200" */
    public static function seeds(string $range): array
    {
        $ends = array_map(intval(...), explode('-', $range));
        return range($ends[0], end($ends));
    }

    public function play(array $seeds, array $classes): Score
    {
        $waiting = $running = [];
        foreach ($seeds as $seed) {
            foreach ($classes as $class) {
                array_push($waiting, [[$seed, $class, 'peer'], 1], [[$seed, $class, 'ours'], 1]);
            }
        }

        $score = new Score();
        while ($waiting || $running) {
            if ($waiting && count($running) < $this->jobs) {
                [$play, $try] = array_shift($waiting);
                $process = (new Php(['sockets']))->start(dirname(__DIR__) . '/play.php', ...array_map('strval', $play));
                $running[] = [$play, $try, $process];
            }
            usleep(self::STAGGER);
            foreach ($running as $i => [$play, $try, $process]) {
                if ($process->isRunning()) {
                    continue;
                }
                unset($running[$i]);
                if ($outcomes = self::outcomes($process, implode(' ', $play), $try)) {
                    $score->add($outcomes, ...$play);
                } else {
                    $score->replays++;
                    array_unshift($waiting, [$play, $try + 1]);
                }
            }
        }
        return $score;
    }

    /** A play that missed its times gives no outcomes, so none is thrown away for what it found. */
    private static function outcomes(Process $process, string $name, int $try): array|false
    {
        $outcomes = json_decode($output = Php::outcome($process), true)
            ?? throw new \RuntimeException("Play $name failed:\n$output");
        if ($outcomes === false && $try === self::TRIES) {
            throw new \RuntimeException("Play $name missed its times $try times. Is the machine too busy?");
        }
        return $outcomes;
    }
}
