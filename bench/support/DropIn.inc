<?php

declare(strict_types=1);

namespace McProxy\Bench;

/** The same call on php-memcached's class and on ours. */
final class DropIn
{
    public const WORKS = ['get, 100 B', 'set, 100 B', 'getMulti, 100 keys', 'setMulti, 100 keys'];

    /** @return array<string, \Closure(): mixed> ours goes to the host and port given, and theirs to $port */
    public static function calls(string $work, int $port, string $ourHost, int $ourPort): array
    {
        [$ours, $theirs] = [new \McProxy\Memcached(), new \Memcached()];
        $ours->addServer($ourHost, $ourPort);
        $theirs->setOption(\Memcached::OPT_TCP_NODELAY, true);
        $theirs->addServer('127.0.0.1', $port);
        return ['mcproxy' => self::call($work, $ours, 'p'), 'Memcached' => self::call($work, $theirs, 'm')];
    }

    /** @return array<string, \Closure(): mixed> 100 hits each, in a request that has had a miss */
    public static function hits(int $port): array
    {
        $client = new \McProxy\Memcached();
        $client->addServer('127.0.0.1', $port);
        $hits = static fn (string $setting): \Closure => static function () use ($client, $setting): mixed {
            \McProxy\Cache::endRequest();
            ini_set('mcproxy.guard_misses', $setting);
            $client->get('missing');
            for ($i = 0; $i < 100; $i++) {
                $value = $client->get('p:item:1');
            }
            return $value;
        };
        return ['mcproxy' => $hits('20ms'), 'unguarded' => $hits('0')];
    }

    private static function call(string $work, object $client, string $prefix): \Closure
    {
        $keys = array_map(static fn (int $number): string => "$prefix:item:$number", range(1, 100));
        [$key, $value] = [$keys[0], Data::small()];
        $values = array_fill_keys($keys, $value);
        if (!$client->setMulti($values) || $client->getMulti($keys) !== $values) {
            throw new \RuntimeException($client::class . ' gave a wrong answer');
        }
        return [
            static fn (): mixed => $client->get($key),
            static fn (): bool => $client->set($key, $value, 3600),
            static fn (): array => $client->getMulti($keys),
            static fn (): bool => $client->setMulti($values, 3600),
        ][array_search($work, self::WORKS, true)];
    }
}
