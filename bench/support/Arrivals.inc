<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Process, Sandbox};

/**
 * Requests from wrk that arrive on time, however slowly the earlier ones are answered, as a site's visitors do.
 * Each has a connection of its own.
 */
final class Arrivals
{
    /** Seconds before the first request, in which wrk connects. */
    public const LEAD = 0.2;

    private const SCRIPT = <<<'LUA'
        local sent, count, lead, interval = 0

        function init(arguments)
            count, lead, interval = tonumber(arguments[1]), tonumber(arguments[2]), tonumber(arguments[3])
        end

        function delay()
            sent = sent + 1
            return 1000 * (sent <= count and lead + (sent - 1) * interval or 3600)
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

    public function __construct(string $url, private int $count, float $seconds)
    {
        $this->wrk = new Process([
            Process::find('wrk'), '-t1', "-c$count", '-d60s', '--timeout', '60s',
            '-s', Sandbox::file('arrivals.lua', self::SCRIPT),
            $url, (string) $count, (string) self::LEAD, (string) ($seconds / $count),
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
