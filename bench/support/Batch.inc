<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\Client;

use function McProxy\Tests\now;

require_once __DIR__ . '/clients.inc';

/** One call on many keys with values of 100 bytes, by mcproxy or by Memcached. */
final class Batch
{
    public const WORKS = ['rememberMulti, cold', 'rememberMulti, stale', 'set', 'delete'];
    private const TIMEOUT = 600;

    /** @var list<string> */
    private array $keys;
    /** @var array<string, string> */
    private array $values;

    public function __construct(int $size)
    {
        $this->keys = array_map(static fn (int $number): string => "batch:$number", range(1, $size));
        $this->values = array_fill_keys($this->keys, str_repeat('x', 100));
    }

    public function race(string $work, int $rounds): Race
    {
        return Race::of([
            'mcproxy' => fn (): float => $this->turn($work, 'mcproxy'),
            'Memcached' => fn (): float => $this->turn($work, 'Memcached'),
        ], $rounds);
    }

    public function turn(string $work, string $client): float
    {
        $this->prepare($work, $client);
        return $this->time($work, $client);
    }

    /** Leaves the server as the work expects to find it. To Memcached, a value that has timed out is missing. */
    public function prepare(string $work, string $client): void
    {
        memcached()->flush();
        if ($work === 'set' || $work === 'delete') {
            \MC::set($this->values, null, false, self::TIMEOUT);
        } elseif ($work === 'rememberMulti, stale' && $client === 'mcproxy') {
            $stale = ['_dc_cache' => str_repeat('o', 100), '_dc_life_end' => time() + 500, '_dc_cache_time' => 1200];
            $this->plant(serialize($stale));
        }
    }

    /** The seconds that the call takes. */
    public function time(string $work, string $client): float
    {
        $start = now();
        $succeeded = $client === 'mcproxy' ? $this->byMcproxy($work) : $this->byMemcached($work, memcached());
        $seconds = now() - $start;
        return $succeeded ? $seconds : throw new \RuntimeException("$work failed for $client");
    }

    private function plant(string $envelope): void
    {
        $set = static fn (string $key): string => "set $key 1 0 " . strlen($envelope) . " noreply\r\n$envelope\r\n";
        $client = new Client('tcp://' . MEMCACHE_HOST . ':' . MEMCACHE_PORT);
        $client->request(implode(array_map($set, $this->keys)) . "version\r\n");
    }

    private function byMcproxy(string $work): bool
    {
        return match ($work) {
            'set' => \MC::set($this->values, null, false, self::TIMEOUT),
            'delete' => \MC::delete($this->keys),
            default => \MC::rememberMulti($this->keys, self::TIMEOUT, fn (): array => $this->values) === $this->values
                && \MC::lastError() === null,
        };
    }

    private function byMemcached(string $work, \Memcached $memcached): bool
    {
        return match ($work) {
            'set' => $memcached->setMulti($this->values, self::TIMEOUT),
            'delete' => count(array_keys($memcached->deleteMulti($this->keys), true, true)) === count($this->keys),
            default => $memcached->getMulti($this->keys) === [] && $memcached->setMulti($this->values, self::TIMEOUT),
        };
    }
}
