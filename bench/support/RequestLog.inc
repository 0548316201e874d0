<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\Memcached;

use function McProxy\Tests\waitFor;

/** Adds up what CacheTime::report() writes for some requests, and the time of their server. */
final class RequestLog
{
    private int $serverTime;

    public function __construct(private string $file, private Memcached $server)
    {
        file_put_contents($file, '');
        $this->serverTime = $this->serverTime();
    }

    /**
     * A request may go on working after it has ended its response, so this waits for their reports.
     *
     * @return array<string, int> counts, and microseconds of CPU time
     */
    public function sums(int $requests): array
    {
        waitFor('the requests to end', fn (): bool => substr_count(file_get_contents($this->file), "\n") === $requests);
        $sums = ['server time' => $this->serverTime() - $this->serverTime];
        foreach (file($this->file) as $line) {
            foreach (json_decode($line, true) as $name => $count) {
                $sums[$name] = ($sums[$name] ?? 0) + $count;
            }
        }
        return $sums;
    }

    /** The microseconds for which memcached has run. Asking memcached itself would add to them. */
    private function serverTime(): int
    {
        $threads = glob("/proc/{$this->server->process->pid}/task/*/schedstat");
        return intdiv(array_sum(array_map(static fn (string $file) => (int) file_get_contents($file), $threads)), 1000);
    }
}
