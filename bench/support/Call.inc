<?php

declare(strict_types=1);

namespace McProxy\Bench;

/** What one client does in a row of a benchmark. Its closures take the number of the call, to rotate values by. */
final class Call
{
    private const WARM_UP = 0.01;
    private const FEWEST_WARM_UP_CALLS = 12;
    private const TURN = 0.003;

    private int $made = 0;
    private ?int $callsPerTurn = null;

    /**
     * @param \Closure(int): mixed $call false or null is a failure
     * @param ?\Closure(int): mixed $prepare runs before each call, and is not timed
     */
    public function __construct(private \Closure $call, private ?\Closure $prepare = null)
    {
    }

    /** Makes calls for a few milliseconds, and gives the seconds of one. */
    public function turn(Stopwatch $stopwatch): float
    {
        $this->callsPerTurn ??= $this->warmUp($stopwatch);
        return $this->time($stopwatch, $this->callsPerTurn) / $this->callsPerTurn;
    }

    /** Without what prepares them. */
    public function repeat(int $count): void
    {
        for ($call = $this->call; $count > 0; $count--) {
            $answer = $call($this->made++);
            if ($answer === false || $answer === null) {
                throw new \RuntimeException('A call failed');
            }
        }
    }

    /** Gives the number of calls that fill a turn. */
    private function warmUp(Stopwatch $stopwatch): int
    {
        $this->time($stopwatch, self::FEWEST_WARM_UP_CALLS);
        for ($count = 1; ($seconds = $this->time($stopwatch, $count)) < self::WARM_UP / 2;) {
            $count *= 2;
        }
        return (int) ceil(self::TURN * $count / $seconds);
    }

    private function time(Stopwatch $stopwatch, int $count): float
    {
        if ($this->prepare === null) {
            return $stopwatch->seconds(fn () => $this->repeat($count));
        }
        for ($seconds = 0; $count > 0; $count--) {
            ($this->prepare)($this->made);
            $seconds += $stopwatch->seconds(fn () => $this->repeat(1));
        }
        return $seconds;
    }
}
