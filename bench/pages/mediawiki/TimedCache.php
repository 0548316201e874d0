<?php

declare(strict_types=1);

namespace McProxy\Bench;

/** MediaWiki's memcached back end, which counts the CPU time of its set-up and of its Memcached object's calls. */
final class TimedCache extends \MemcachedPeclBagOStuff
{
    public static int $microseconds = 0;

    public function __construct(array $params)
    {
        self::$microseconds -= self::cpuTime();
        parent::__construct($params);
        self::$microseconds += self::cpuTime();

        $this->client = new class ($this->client) {
            public function __construct(private \Memcached $client)
            {
            }

            public function __call(string $method, array $arguments): mixed
            {
                $start = TimedCache::cpuTime();
                $result = $this->client->$method(...$arguments);
                TimedCache::$microseconds += TimedCache::cpuTime() - $start;
                return $result;
            }
        };
    }

    /** In microseconds. Unlike the time of day, it leaves out whatever else the machine runs meanwhile. */
    public static function cpuTime(): int
    {
        $usage = getrusage();
        return 1_000_000 * ($usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'])
            + $usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec'];
    }
}
