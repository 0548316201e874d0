<?php

declare(strict_types=1);

namespace McProxy\Tests;

require __DIR__ . '/../support/bootstrap.inc';

/**
 * A cache in which a test stages builds one step at a time. Leases last an hour and time is moved by editing the
 * item, so no outcome depends on the machine's speed, and a process that waits for a lease to lapse fails its test.
 */
final class Scene
{
    public const THROW = 'throw';

    private const CLASSES = ['Cache' => CacheFront::class, 'MC' => McFront::class];
    /** By server. Each class meets a proxy, and one or the other every kind of server. */
    private const USUAL_CAST = ['direct' => ['Cache'], 'twemproxy' => ['MC', 'Cache'], 'CAS off' => ['MC']];

    /** @var array<int, Workers> by their number */
    private static array $crowds = [];

    public readonly ErrorLog $log;

    /** @param list<Memcached> $stores where the items are kept */
    private function __construct(public readonly CacheServer $server, private array $stores, private Front $cache)
    {
        $server->use();
        $this->log = ErrorLog::capture();
        ini_set('mcproxy.lease', '3600');
        ini_set('mcproxy.timeout', patience() . 's');
    }

    /** One scene, for what is particular to a class. */
    public static function direct(Front $cache = new McFront()): self
    {
        return self::on('direct', $cache);
    }

    /**
     * Plays a test for both classes: directly, through twemproxy and with CAS off. Prints its output once if all agree.
     * MCPROXY_SCENES=all plays each class on each server.
     *
     * @param callable(self, Front): void $test
     */
    public static function everywhere(callable $test, bool $needsCas = false, bool $onlyMc = false): void
    {
        $cast = array_diff_key(self::USUAL_CAST, $needsCas ? ['CAS off' => true] : []);
        if ($onlyMc || getenv('MCPROXY_SCENES') === 'all') {
            $cast = array_fill_keys(array_keys($cast), $onlyMc ? ['MC'] : array_keys(self::CLASSES));
        }
        self::play($test, $cast);
    }

    /** The same on one kind of server only. */
    public static function forBoth(callable $test, string $server = 'direct'): void
    {
        self::play($test, [$server => array_keys(self::CLASSES)]);
    }

    /** A new worker, with the class under test in $cache. */
    public function worker(Php $php = new Php()): Worker
    {
        $worker = new Worker($php);
        $worker->run('', ['cache' => $this->cache]);
        return $worker;
    }

    /** Workers with $cache. Unless $new, they serve the next scene too, as a new request: leave them alive and idle. */
    public function workers(int $count, bool $new = false): Workers
    {
        $workers = $new ? new Workers($count) : self::$crowds[$count] ??= new Workers($count);
        $workers->run(<<<'PHP'
            McProxy\Cache::endRequest();
            array_map(ini_set(...), array_keys($settings), $settings);
            PHP, ['cache' => $this->cache, 'settings' => self::settings()]);
        return $workers;
    }

    /** The item's name on the server. */
    public function name(string $key): string
    {
        return $this->cache->name($key);
    }

    /** A message, with the key wherever it quotes the name of the key's item. */
    public function byKey(string $key, string $message): string
    {
        return str_replace("\"{$this->name($key)}\"", "\"$key\"", $message);
    }

    /** @return list<string> the new lines of the log, with the key's digest for that of its item's name */
    public function logged(string $key): array
    {
        $digest = static fn (string $name) => substr(hash('sha256', $name), 0, 12);

        return str_replace($digest($this->name($key)), $digest($key), $this->log->lines());
    }

    public function plant(string $key, mixed $value, int $timeout = 600, int $age = 0, array $fields = []): void
    {
        $this->cache->plant($this->server->client(), $key, $value, $timeout, $age, $fields);
    }

    public function plantStale(string $key, mixed $value = 'old', array $fields = []): void
    {
        $this->plant($key, $value, age: 700, fields: $fields);
    }

    /** The item's fields, or null if there is no item. */
    public function item(string $key): ?array
    {
        return $this->cache->read($this->server->client(), $key);
    }

    /** The server's own view of the item, with its cas and TTL. Not through twemproxy. */
    public function inspect(string $key): ?Item
    {
        return $this->server->client()->inspect($this->name($key));
    }

    /** For a key that has no value and no lease, how many builds in a row have failed. Otherwise its item. */
    public function failures(string $key): array|int|null
    {
        $item = $this->item($key);
        return $item && array_keys($item) === ['_dc_lease', '_dc_failures'] ? $item['_dc_failures'] : $item;
    }

    /** Changes fields of the item, or makes one of them alone. */
    public function amend(string $key, array $fields): void
    {
        $this->cache->write($this->server->client(), $key, array_replace($this->item($key) ?? [], $fields));
    }

    /** Dates the namespace's marker far back. A claim that age() makes older than its marker would seem void. */
    public function ageMarker(): void
    {
        $this->plant('long ago', true);
    }

    /** Moves every time in the item back, as if that long had passed. */
    public function age(string $key, int $seconds): void
    {
        $ends = array_filter($this->item($key), fn ($name) => str_ends_with($name, '_end'), ARRAY_FILTER_USE_KEY);
        $this->amend($key, array_map(static fn ($end) => $end - $seconds, $ends));
    }

    public function lapse(string $key): void
    {
        $this->amend($key, ['_dc_lease_end' => time() - 1]);
    }

    /** A worker that stands inside its builder. proceed($value) makes the builder return that, or THROW. */
    public function building(string $key, array $options = [], ?Runner $worker = null): Runner
    {
        $worker ??= new Worker();
        $answer = $worker->run(<<<'PHP'
            try {
                $build = fn () => ($value = checkpoint('building')) === 'throw' ? throw new Exception() : $value;
                return $cache->remember($key, 600, $build, ...$options);
            } catch (Exception) {
                return 'threw';
            }
            PHP, ['cache' => $this->cache, 'key' => $key, 'options' => $options]);
        return $answer === 'building' ? $worker : throw new \RuntimeException("No build of $key began");
    }

    /** A worker that is polling for the key. If it gets to build, it builds "waiter's". */
    public function waiting(string $key, array $options = [], ?Runner $worker = null): Runner
    {
        $code = 'return $cache->remember($key, 600, fn () => "waiter\'s", ...$options);';
        $variables = ['cache' => $this->cache, 'key' => $key, 'options' => $options];
        return $this->polling(($worker ?? $this->worker())->begin($code, $variables));
    }

    /** Returns once the only process that waits for the key is sure to get the result of the build that is under way. */
    public function promised(string $key, Runner $waiter): Runner
    {
        $digest = substr(hash('sha256', $this->name($key)), 0, 32);
        $mailbox = sprintf('mcp1:r:%s:%.0f', $digest, $this->item($key)['_dc_lease']);
        $has = static fn (Memcached $store) => $store->client()->get($mailbox);
        waitFor('a mailbox', fn () => array_filter($this->stores, $has));
        // It has to see the claim once more.
        return $this->polling($this->polling($waiter));
    }

    /** @return list<FpmWorker> all the workers of a new pool, on a host of its own */
    public function pool(int $size, Php $php = new Php()): array
    {
        $fpm = Fpm::start($size, $php);
        return array_map(static fn () => new FpmWorker($fpm), range(1, $size));
    }

    /** Returns once the server has seen more reads than the workers could make without waiting. */
    public function polling(Runner|Workers $workers): Runner|Workers
    {
        $enough = $this->reads() + 4 * ($workers instanceof Workers ? count($workers->all) : 1);
        waitFor('polls', fn () => $this->reads() >= $enough);
        return $workers;
    }

    /** Returns after so many more reads. A waiter counts towards a crowd from about its sixth. */
    public function pollingFor(int $reads): void
    {
        $enough = $this->reads() + $reads;
        waitFor('polls', fn () => $this->reads() >= $enough);
    }

    public function reads(): int
    {
        $reads = static fn (Memcached $store): int => $store->client()->stats()['cmd_get'];
        return array_sum(array_map($reads, $this->stores));
    }

    /** @param array<string, list<string>> $cast the classes to play on each kind of server */
    private static function play(callable $test, array $cast): void
    {
        $settings = self::settings();
        foreach ($cast as $server => $classes) {
            foreach ($classes as $class) {
                $cache = new (self::CLASSES[$class])();
                ob_start();
                try {
                    $test(self::on($server, $cache), $cache);
                } catch (\Throwable $error) {
                    throw new \RuntimeException("The scene failed for $class, $server", previous: $error);
                }
                $output = ob_get_clean();
                if (!isset($first)) {
                    echo $first = $output;
                } elseif ($output !== $first) {
                    echo "But $class, $server:\n$output";
                }
                \McProxy\Cache::endRequest();
                array_map(ini_set(...), array_keys($settings), $settings);
            }
        }
    }

    private static function on(string $kind, Front $cache): self
    {
        $stores = match ($kind) {
            'direct' => [Memcached::start()],
            'twemproxy' => [Memcached::start(), Memcached::start()],
            'CAS off' => [Memcached::start('-C')],
        };
        return new self($kind === 'twemproxy' ? Twemproxy::before(...$stores) : $stores[0], $stores, $cache);
    }

    /** Those that a script can change. */
    private static function settings(): array
    {
        $settings = array_filter(ini_get_all('mcproxy'), static fn (array $entry) => $entry['access'] & INI_USER);
        $values = array_map(static fn (array $entry) => $entry['local_value'], $settings);
        return ['error_log' => ini_get('error_log')] + $values;
    }
}

/** How often each value occurs. */
function tally(array $values): array
{
    $counts = array_count_values(array_map(static fn ($v) => is_string($v) ? $v : json_encode($v), $values));
    ksort($counts);
    return $counts;
}

/** The counters of stats() that a call moved. */
function counted(callable $call): array
{
    $before = \MC::stats()['request'];
    $call();
    $after = \MC::stats()['request'];
    return array_filter(array_combine(array_keys($after), array_map(static fn ($a, $b) => $a - $b, $after, $before)));
}

/** One of the counters of stats(), summed over the requests of idle workers. */
function total(string $counter, Runner ...$workers): int
{
    $code = 'return MC::stats()["request"][$counter];';
    return array_sum(array_map(static fn (Runner $worker) => $worker->run($code, ['counter' => $counter]), $workers));
}

/** A builder for a value that must be in the cache. */
function unwanted(): never
{
    throw new \LogicException('The builder was called');
}

function attempt(callable $call): mixed
{
    try {
        return $call();
    } catch (\Throwable $e) {
        return $e::class . ": {$e->getMessage()}";
    }
}
