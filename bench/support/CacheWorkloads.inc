<?php

declare(strict_types=1);

namespace McProxy\Bench;

use MC;
use McProxy\Cache;

require_once __DIR__ . '/clients.inc';

/** For each kind of work, one call by mcproxy and one by Memcached. */
final class CacheWorkloads
{
    /** @return array<string, array<string, \Closure(): mixed>> the calls by work and client, each tried once */
    public static function all(): array
    {
        [$cache, $memcached, $small, $html] = [new Cache(), memcached(), Data::small(), Data::html()];
        $keys = array_map(static fn (int $number): string => "item:$number", range(1, 100));
        $many = array_fill_keys($keys, $small);
        $setHtml = static fn (): bool => $memcached->set('html', $html, 3600);
        $getHtml = static fn (): mixed => $memcached->get('html');

        return [
            'set, 100 B' => self::pair(
                true,
                static fn (): bool => $cache->set('small', $small, 3600),
                static fn (): bool => $memcached->set('small', $small, 3600),
            ),
            'get, 100 B' => self::pair(
                $small,
                static fn (): mixed => $cache->get('small'),
                static fn (): mixed => $memcached->get('small'),
            ),
            'set, 100 KB of HTML' => self::pair(true, static fn (): bool => $cache->set('html', $html, 3600), $setHtml),
            'get, 100 KB of HTML' => self::pair($html, static fn (): mixed => $cache->get('html'), $getHtml),
            'setMulti, 100 keys' => self::pair(
                true,
                static fn (): bool => $cache->setMulti($many, 3600),
                static fn (): bool => $memcached->setMulti($many, 3600),
            ),
            'getMulti, 100 keys' => self::pair(
                $many,
                static fn (): array => $cache->getMulti($keys),
                static fn (): array => $memcached->getMulti($keys),
            ),
            'MC::set, 100 KB of HTML' => self::pair(true, static fn (): bool => MC::set('page', $html), $setHtml),
            'MC::get, 100 KB of HTML' => self::pair($html, static fn (): mixed => MC::get('page'), $getHtml),
        ];
    }

    /** The bytes that the server holds for McProxy\Cache's HTML, as a share of those for Memcached's. */
    public static function storedShare(): float
    {
        $memcached = memcached();
        $growth = static function (\Closure $store) use ($memcached): int {
            $before = current($memcached->getStats())['bytes'];
            $store('measured', Data::html());
            return current($memcached->getStats())['bytes'] - $before;
        };
        return $growth((new Cache())->set(...)) / $growth($memcached->set(...));
    }

    /** @return array<string, \Closure(): mixed> */
    private static function pair(mixed $expected, \Closure $ours, \Closure $theirs): array
    {
        return Workloads::checked($expected, ['mcproxy' => $ours, 'Memcached' => $theirs]);
    }
}
