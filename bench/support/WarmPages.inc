<?php

declare(strict_types=1);

namespace McProxy\Bench;

/** Compares the CPU time of warm pages' cache calls, in client and server, on copies of one site. */
final class WarmPages
{
    private const TUNED = 'php-memcached, tuned';

    /**
     * @param array<string, \Closure(string): array<string, int>> $sites each shows a page, and gives its RequestLog's
     *     sums. The names of the tuned peers begin with TUNED.
     * @param list<string> $pages
     */
    public function __construct(private array $sites, private array $pages)
    {
    }

    /**
     * Asks each site for each page in turn, so that the machine's load falls on all alike.
     *
     * @return array<string, list<array<string, int>>> by site, the counts of each view
     */
    public function browse(int $passes): array
    {
        $names = array_keys($this->sites);
        $views = array_fill_keys($names, []);
        while ($passes-- > 0) {
            foreach ($this->pages as $page) {
                shuffle($names);
                foreach ($names as $name) {
                    $views[$name][] = $this->sites[$name]($page);
                }
            }
        }
        return $views;
    }

    /**
     * Prints a table.
     *
     * @param array<string, float> $targets by site, the most that its share may be
     * @return list<string> the targets that were missed
     */
    public function compare(int $passes, array $targets): array
    {
        $views = $this->browse($passes);
        $cacheTime = static fn (array $counts): int => $counts['client time'] + $counts['server time'];
        $times = array_map(static fn (array $counts): array => array_map($cacheTime, $counts), $views);
        $medians = array_map(static fn (array $microseconds): float => quantile($microseconds, 0.5), $times);
        $tuned = array_filter($medians, static fn ($name) => str_starts_with($name, self::TUNED), ARRAY_FILTER_USE_KEY);
        $best = array_search(min($tuned), $tuned, true);

        $failures = [];
        $rows = [['Client', 'Client, ms', 'Server, ms', 'Share', 'Target', 'Prefetched keys used', 'Waits']];
        foreach ($times as $name => $microseconds) {
            $median = static fn (string $count): float => quantile(array_column($views[$name], $count), 0.5);
            $shares = array_map(fdiv(...), $microseconds, $times[$best]);
            $share = round(quantile($shares, 0.5), 2);
            $isMet = $share <= ($targets[$name] ?? INF);
            $waits = array_sum(array_column($views[$name], 'waits'));
            $rows[] = [
                $name,
                sprintf('%.2f', $median('client time') / 1e3),
                sprintf('%.2f', $median('server time') / 1e3),
                sprintf('%.2f (%.2f-%.2f)', $share, quantile($shares, 0.25), quantile($shares, 0.75)),
                isset($targets[$name]) ? sprintf('%.2f %s', $targets[$name], $isMet ? 'met' : 'MISSED') : '',
                sprintf('%.0f', $median('prefetches used')),
                (string) $waits,
            ];
            $failures = $isMet && $waits === 0 ? $failures : [...$failures, "Warm pages on $name"];
        }
        printf("\n%d warm views: CPU time of cache calls, and its share of the best tuned peer's\n\n", count($shares));
        printTable($rows);
        return $failures;
    }
}
