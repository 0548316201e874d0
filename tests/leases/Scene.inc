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

    public readonly ErrorLog $log;

    /** @param list<Memcached> $stores where the items are kept */
    private function __construct(public readonly CacheServer $server, private array $stores)
    {
        $server->use();
        $this->log = ErrorLog::capture();
        ini_set('mcproxy.lease', '3600');
        ini_set('mcproxy.timeout', (string) patience());
    }

    public static function direct(string ...$options): self
    {
        return new self($server = Memcached::start(...$options), [$server]);
    }

    public static function twemproxy(): self
    {
        return new self(Twemproxy::before(...$stores = [Memcached::start(), Memcached::start()]), $stores);
    }

    /** Plays a test directly, through twemproxy and with CAS off. Prints its output once if all agree. */
    public static function everywhere(callable $test, bool $needsCas = false): void
    {
        $scenes = ['direct' => self::direct(...), 'twemproxy' => self::twemproxy(...)];
        if (!$needsCas) {
            $scenes['CAS off'] = static fn () => self::direct('-C');
        }
        foreach ($scenes as $name => $make) {
            ob_start();
            $test($make());
            $output = ob_get_clean();
            if (!isset($first)) {
                echo $first = $output;
            } elseif ($output !== $first) {
                echo "But $name:\n$output";
            }
        }
    }

    public function plantStale(string $key, mixed $value = 'old', array $fields = []): void
    {
        $this->server->client()->plant($key, $value, timeout: 600, age: 700, fields: $fields);
    }

    /** The item's fields, or null if there is no item. */
    public function item(string $key): ?array
    {
        $item = $this->server->client()->get($key);
        return $item ? unserialize($item->bytes) : null;
    }

    /** For a key that has no value and no lease, how many builds in a row have failed. Otherwise its item. */
    public function failures(string $key): array|int|null
    {
        $item = $this->item($key);
        return $item && array_keys($item) === ['_dc_lease', '_dc_failures'] ? $item['_dc_failures'] : $item;
    }

    public function amend(string $key, array $fields): void
    {
        $this->server->client()->set($key, serialize(array_replace($this->item($key), $fields)), 1);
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
    public function building(string $key, array $options = [], ?Worker $worker = null): Worker
    {
        $worker ??= new Worker();
        $answer = $worker->run(<<<'PHP'
            try {
                $build = fn () => ($value = checkpoint('building')) === 'throw' ? throw new Exception() : $value;
                return MC::remember($key, 600, $build, ...$options);
            } catch (Exception) {
                return 'threw';
            }
            PHP, ['key' => $key, 'options' => $options]);
        return $answer === 'building' ? $worker : throw new \RuntimeException("No build of $key began");
    }

    /** A worker that is polling for the key. If it gets to build, it builds "waiter's". */
    public function waiting(string $key, array $options = []): Worker
    {
        $code = 'return MC::remember($key, 600, fn () => "waiter\'s", ...$options);';
        return $this->polling((new Worker())->begin($code, ['key' => $key, 'options' => $options]));
    }

    /** Returns once the server has seen more reads than the workers could make without waiting. */
    public function polling(Worker|Workers $workers): Worker|Workers
    {
        $enough = $this->reads() + 4 * ($workers instanceof Workers ? count($workers->all) : 1);
        waitFor('polls', fn () => $this->reads() >= $enough);
        return $workers;
    }

    public function reads(): int
    {
        $reads = static fn (Memcached $store): int => $store->client()->stats()['cmd_get'];
        return array_sum(array_map($reads, $this->stores));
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
