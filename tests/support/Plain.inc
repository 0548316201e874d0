<?php

declare(strict_types=1);

namespace McProxy\Tests;

use McProxy\Cache;

/** Plain get and set through each class, on the one server of mcproxy.servers. A miss is false. */
final class Plain
{
    public const CLASSES = ['Memcache', 'Memcached', 'MC', 'Cache'];

    private object $client;
    /** PSR-6's, from the last get. */
    private object $item;

    /** @param string $class one of CLASSES, 'PSR-16' or 'PSR-6' */
    public function __construct(public readonly string $class)
    {
        if (str_starts_with($class, 'PSR')) {
            require_once __DIR__ . '/../adapters/autoload.inc';
        }
        $this->client = match ($class) {
            'Memcache' => new \Memcache(),
            'Memcached' => new \McProxy\Memcached(),
            'MC' => new \MC(),
            'Cache' => new Cache(),
            'PSR-16' => new \McProxy\Adapter\SimpleCache(new Cache()),
            'PSR-6' => new \McProxy\Adapter\Pool(new Cache()),
        };
        if (str_starts_with($class, 'Memcache')) {
            $this->client->addServer('127.0.0.1', (int) explode(':', ini_get('mcproxy.servers'))[1]);
        }
    }

    public function get(string $key): mixed
    {
        return match ($this->class) {
            'Cache', 'PSR-16' => $this->client->get($key, false),
            'PSR-6' => ($this->item = $this->client->getItem($key))->get() ?? false,
            default => $this->client->get($key),
        };
    }

    public function getMulti(array $keys): array
    {
        return ($this->class === 'Memcache' ? $this->client->get($keys) : $this->client->getMulti($keys)) ?: [];
    }

    public function set(string $key, mixed $value): bool
    {
        return $this->class === 'PSR-6'
            ? $this->client->save($this->item->set($value))
            : $this->client->set($key, $value);
    }

    /** add(), increment() and delete(). */
    public function __call(string $method, array $arguments): mixed
    {
        return $this->client->$method(...$arguments);
    }

    /** Gets the key or else works and sets it, and says whether it had to. */
    public function builds(string $key, float $seconds): bool
    {
        if ($this->get($key) !== false) {
            return false;
        }
        usleep((int) ($seconds * 1e6));
        $this->set($key, "built $key");
        return true;
    }

    /** What the work adds to some of the worker's counts. It is a request of its own. */
    public static function counts(callable $work, string ...$names): array
    {
        Cache::endRequest();
        $work();
        $counts = Cache::stats()['request'];
        Cache::endRequest();
        return array_map(static fn (string $name) => $counts[$name], $names);
    }

    /** Workers of one host that guards its misses. */
    public static function host(int $count, array $ini = []): Workers
    {
        $ini += ['mcproxy.guard_misses' => '20ms', 'mcproxy.local_file' => Sandbox::path('host')];
        return new Workers($count, new Php(ini: $ini));
    }
}
