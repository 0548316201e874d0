<?php

declare(strict_types=1);

namespace McProxy\Bench;

/** Measures the CPU time of this process and of its servers, to which other work on the machine adds little. */
final class Stopwatch
{
    private const LIBC = 'struct timespec { long seconds, nanoseconds; };
        int clock_getcpuclockid(int pid, int *clock);
        int clock_gettime(int clock, struct timespec *time);';

    private \FFI $libc;
    private \FFI\CData $time;
    private int $ownClock;
    /** @var list<int> */
    private array $serverClocks;

    /** @param list<int> $pids the servers' */
    public function __construct(array $pids)
    {
        $this->libc = \FFI::cdef(self::LIBC);
        $this->time = $this->libc->new('struct timespec[1]');
        $this->ownClock = $this->clockOf(getmypid());
        $this->serverClocks = array_map($this->clockOf(...), $pids);
    }

    public function seconds(\Closure $work): float
    {
        // The servers' clocks are read outside our own, so that reading them is not counted.
        $start = $this->read(...$this->serverClocks) + $this->read($this->ownClock);
        $work();
        return ($this->read($this->ownClock) + $this->read(...$this->serverClocks) - $start) / 1e9;
    }

    private function clockOf(int $pid): int
    {
        $clock = $this->libc->new('int[1]');
        return $this->libc->clock_getcpuclockid($pid, $clock) ? throw new \RuntimeException("No $pid") : $clock[0];
    }

    private function read(int ...$clocks): int
    {
        $nanoseconds = 0;
        foreach ($clocks as $clock) {
            $this->libc->clock_gettime($clock, $this->time) === 0 ?: throw new \RuntimeException('A server has ended');
            $nanoseconds += $this->time[0]->seconds * 1_000_000_000 + $this->time[0]->nanoseconds;
        }
        return $nanoseconds;
    }
}
