<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Process, Sandbox};

use function McProxy\Tests\now;

/**
 * Requests from wrk that arrive on time, however slowly the earlier ones are answered, as a site's visitors do.
 * Each has a connection of its own.
 */
final class Arrivals
{
    private const SCRIPT = <<<'LUA'
        local ffi = require("ffi")
        ffi.cdef("int gettimeofday(long *time, void *zone);")
        local sent, time, count, start, interval = 0, ffi.new("long[2]")

        function init(arguments)
            count, start, interval = tonumber(arguments[1]), tonumber(arguments[2]), tonumber(arguments[3])
        end

        function delay()
            ffi.C.gettimeofday(time, nil)
            local lead = start - tonumber(time[0]) - tonumber(time[1]) / 1e6
            sent = sent + 1
            return 1000 * (sent <= count and math.max(lead + (sent - 1) * interval, 0) or 3600)
        end

        function response(status, headers, body)
            print("answer " .. body:match("^[%d. ]*"))
            io.flush()
        end

        function done(summary, latency)
            print("p99 " .. latency:percentile(99))
        end
        LUA;

    private Process $wrk;

    /** @param float $start when the first is sent, on the clock of now() */
    public function __construct(string $url, private int $count, float $start, float $seconds)
    {
        $unixStart = sprintf('%.6f', $start - now() + microtime(true));
        $this->wrk = new Process([
            Process::find('wrk'), '-t1', "-c$count", '-d60s', '--timeout', '60s',
            '-s', Sandbox::file('arrivals.lua', self::SCRIPT),
            $url, (string) $count, $unixStart, (string) ($seconds / $count),
        ]);
    }

    /** @return list<list<float>> for each answer so far, the numbers that it began with */
    public function answers(): array
    {
        preg_match_all('/answer (.*)\n/', $this->wrk->output(), $matches);
        $numbers = static fn (string $line): array => array_map(floatval(...), array_filter(explode(' ', $line)));
        return array_map($numbers, $matches[1]);
    }

    public function allAnswered(): bool
    {
        return count($this->answers()) >= $this->count;
    }

    /** Ends the run, and gives its 99th percentile in seconds, or INF if a request has no answer yet. */
    public function finish(): float
    {
        $this->wrk->signal(SIGINT);
        $this->wrk->wait();
        if (!preg_match('/^p99 (\d+)$/m', $this->wrk->output(), $match)) {
            throw new \RuntimeException("wrk failed:\n{$this->wrk->output()}");
        }
        return $this->allAnswered() ? $match[1] / 1e6 : INF;
    }
}
