<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Cache;

/** The CPU time that a request spends in cache calls. Unlike the time of day, it leaves out whatever else runs. */
final class CacheTime
{
    public static int $microseconds = 0;

    public static function start(): void
    {
        // Two readings in a row show what a reading takes, which is not the client's time.
        [$first, $second] = [self::now(), self::now()];
        self::$microseconds -= $second + ($second - $first);
    }

    public static function stop(): void
    {
        self::$microseconds += self::now();
    }

    /** For a shutdown function. It counts what mcproxy leaves to the end of the request, such as learning. */
    public static function report(string $log, array $counts = []): void
    {
        $stats = extension_loaded('mcproxy') ? Cache::stats()['request'] : [];
        if ($stats && self::$microseconds !== 0) {
            self::start();
            Cache::endRequest();
            self::stop();
        }
        file_put_contents($log, json_encode($counts + [
            'waits' => $stats['guard_waits'] ?? 0,
            'waits in vain' => $stats['waits_in_vain'] ?? 0,
            'hedges' => $stats['hedges'] ?? 0,
            'prefetches used' => $stats['prefetch_used'] ?? 0,
            'client time' => self::$microseconds,
        ]) . "\n", FILE_APPEND);
    }

    private static function now(): int
    {
        $usage = getrusage();
        return 1_000_000 * ($usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'])
            + $usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec'];
    }
}
