<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Cache;
use McProxy\Tests\{Memcached, Php, Sandbox, Worker, Workers};

use function McProxy\Tests\now;

/** Troubles that need no web server: each gives one figure, from mcproxy in CLI processes. */
final class Probes
{
    /** @return array<string, array{string, int|float, \Closure(): (int|float)}> a title, a target and a run */
    public static function all(): array
    {
        return [
            'alarm' => ["An alarm during a wait: its handler's delay, s", 0.3, self::alarm(...)],
            'hung' => ['50 remember calls over four hung servers, s', 3.0, self::hungServers(...)],
            'resume' => ['From the end of a 0.7 s stall to the next hit, s', 0.3, self::stall(...)],
            'takeover' => ["From a builder's SIGKILL to its waiter's build, s", 0.5, self::takeover(...)],
            'counter' => ['32 processes step one counter: round trips a step', 5.0, self::counter(...)],
            'cache-counter'
                => ['16 processes step one Cache counter: round trips a step', 3.5, self::cacheCounter(...)],
            'dead-tags'
                => ['One of 3 servers is dead, 100 values of 3 tags read 10 times: builds', 200, self::tags(...)],
            'late-tag' => ['A new tag in each build, others deleted every 20 ms, 15 calls: builds', 2, self::late(...)],
            'inner' => ['16 processes build a key each, and share an inner one: its builds', 1, self::inner(...)],
        ];
    }

    private static function alarm(): float
    {
        Memcached::start()->use();
        $builder = new Worker();
        $builder->run('MC::remember("key", 60, fn () => checkpoint());');

        $delay = (new Worker())->run(<<<'PHP'
            pcntl_async_signals(true);
            pcntl_signal(SIGALRM, fn () => throw new DomainException());
            $due = now() + 1;
            pcntl_alarm(1);
            try {
                MC::remember('key', 60, fn () => 'value', wait: 3);
            } catch (DomainException) {
                return now() - $due;
            }
            PHP);
        $builder->kill();
        return $delay ?? throw new \RuntimeException('The wait ended before the alarm');
    }

    private static function hungServers(): float
    {
        $servers = array_map(static fn (): Memcached => Memcached::start(), range(1, 4));
        $servers[0]->use(...array_slice($servers, 1));
        array_walk($servers, static fn (Memcached $server) => $server->pause());

        return (new Worker())->run(<<<'PHP'
            $start = now();
            for ($number = 0; $number < 50; $number++) {
                MC::remember("key$number", 60, fn () => 1);
            }
            return now() - $start;
            PHP);
    }

    private static function stall(): float
    {
        $server = Memcached::start()->use();
        $worker = new Worker();
        $worker->run('MC::set("key", "value");');

        $server->pause();
        $worker->begin('McProxy\Tests\waitFor("a hit", fn () => MC::get("key")); return now();');
        usleep(700000);
        $resumed = now();
        $server->resume();
        return $worker->result() - $resumed;
    }

    private static function takeover(): float
    {
        Memcached::start()->use();
        $php = new Php(ini: ['mcproxy.local_file' => Sandbox::path('host-store')]);
        [$builder, $waiter] = [new Worker($php), new Worker($php)];
        $builder->run('MC::remember("key", 60, fn () => checkpoint());');

        $waiter->begin('return MC::remember("key", 60, fn () => now());');
        // By then the waiter's pauses are at their longest.
        usleep(500000);
        $killed = now();
        $builder->kill();
        $delay = $waiter->result() - $killed;
        return $delay > 0 ? $delay : throw new \RuntimeException('The wait ended before the kill');
    }

    private static function counter(): float
    {
        [$processes, $steps] = [32, 100];
        Memcached::start()->use();
        \MC::set('count', 0);

        $workers = new Workers($processes);
        $trips = $workers->run(<<<'PHP'
            for ($step = 0; $step < $steps; $step++) {
                MC::increment('count');
            }
            return MC::stats()['request']['round_trips'];
            PHP, ['steps' => $steps]);
        $workers->close();

        (int) \MC::get('count') === $processes * $steps ?: throw new \RuntimeException('The count is wrong');
        return array_sum($trips) / ($processes * $steps);
    }

    private static function cacheCounter(): float
    {
        [$processes, $steps] = [16, 200];
        Memcached::start()->use();

        $workers = new Workers($processes);
        $trips = $workers->run(<<<'PHP'
            $cache = new McProxy\Cache();
            for ($step = 0; $step < $steps; $step++) {
                $cache->increment('count');
            }
            return McProxy\Cache::stats()['request']['round_trips'];
            PHP, ['steps' => $steps]);
        $workers->close();

        (new Cache())->get('count') === $processes * $steps ?: throw new \RuntimeException('The count is wrong');
        return array_sum($trips) / ($processes * $steps);
    }

    private static function tags(): int
    {
        $servers = array_map(static fn (): Memcached => Memcached::start(), range(1, 3));
        $servers[0]->use(...array_slice($servers, 1));
        $servers[2]->stop();

        return (new Worker())->run(<<<'PHP'
            $cache = new McProxy\Cache();
            $builds = 0;
            $build = function () use (&$builds) {
                return ++$builds;
            };
            for ($round = 0; $round < 10; $round++) {
                for ($number = 0; $number < 100; $number++) {
                    $cache->remember("key$number", 60, $build, tags: ["a$number", "b$number", "c$number"]);
                }
            }
            return $builds;
            PHP);
    }

    private static function late(): int
    {
        Memcached::start()->use();
        $reader = (new Worker())->begin(<<<'PHP'
            $cache = new McProxy\Cache();
            $builds = 0;
            for ($call = 0; $call < 15; $call++) {
                $cache->remember('key', 60, function ($entry) use (&$builds) {
                    usleep(50000);
                    $entry->tag('new' . ++$builds);
                    return 'value';
                });
                usleep(20000);
            }
            return $builds;
            PHP);

        for ($number = 0; !$reader->hasResult(); $number++) {
            (new Cache())->deleteTags(["other$number"]);
            usleep(20000);
        }
        return $reader->result();
    }

    /** Gives the worse of MC's figure and Cache's. */
    private static function inner(): int
    {
        Memcached::start()->use();
        $workers = new Workers(16);
        $code = <<<'PHP'
            $cache = new McProxy\Cache();
            $remember = $tags ? fn (...$call) => $cache->remember(...$call, tags: $tags) : 'MC::remember';
            $builds = 0;
            $inner = function () use (&$builds) {
                usleep(200000);
                return ++$builds;
            };
            $remember("outer$id", 60, fn () => $remember('inner', 60, $inner));
            return $builds;
            PHP;

        $buildsWith = static fn (array $tags) => array_sum($workers->run($code, ['tags' => $tags]));
        $builds = max($buildsWith([]), $buildsWith(['a']));
        $workers->close();
        return $builds;
    }
}
