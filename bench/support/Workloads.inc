<?php

declare(strict_types=1);

namespace McProxy\Bench;

use MC;

require_once __DIR__ . '/clients.inc';

/** For each kind of work, one call by each client. Every client has keys of its own, all of one length. */
final class Workloads
{
    /** @return array<string, array<string, \Closure(): mixed>> the calls by work and client, each tried once */
    public static function all(): array
    {
        $build = static fn (): never => throw new \LogicException('remember() missed');
        $small = self::get('small', Data::small());

        return [
            'get, 100 B' => $small,
            'remember hit, 100 B' => ['mcproxy' => static fn (): mixed => MC::remember('p:small', 60, $build)] + $small,
            'set, 100 B' => self::set('small', Data::small()),
            'get, 50 rows' => self::get('rows', Data::rows()),
            'get, 50 rows, against igbinary' => self::get('grid', Data::rows(), \Memcached::SERIALIZER_IGBINARY),
            'get, 100 KB of HTML' => self::get('html', Data::html()),
            'set, 100 KB of HTML' => self::set('html', Data::html()),
            'getMulti, 100 keys' => self::getMulti(100, Data::small()),
            'hot key, local cache on' => self::get('hot', Data::small()),
        ];
    }

    /** Applies the settings that a kind of work is measured under. */
    public static function configure(string $work): void
    {
        ini_set('mcproxy.local_ttl', str_contains($work, 'local cache') ? '1' : '0');
    }

    /** @return array<string, \Closure(): mixed> */
    private static function set(string $name, mixed $value, int $serializer = \Memcached::SERIALIZER_PHP): array
    {
        [$ours, $theirs, $old] = ["p:$name", "m:$name", "u:$name"];
        [$memcached, $bare] = [memcached($serializer), self::bare()];
        $request = BareSocket::setRequest("b:$name", $value);

        return self::checked(true, [
            'mcproxy' => static fn (): bool => MC::set($ours, $value),
            'Memcached' => static fn (): bool => $memcached->set($theirs, $value, 3600),
            'userland' => static fn (): bool => Userland::set($old, $value),
            'bare socket' => static fn (): bool => $bare->exchange($request),
        ]);
    }

    /** @return array<string, \Closure(): mixed> */
    private static function get(string $name, mixed $value, int $serializer = \Memcached::SERIALIZER_PHP): array
    {
        self::set($name, $value, $serializer);
        [$ours, $theirs, $old] = ["p:$name", "m:$name", "u:$name"];
        [$memcached, $bare, $request] = [memcached($serializer), self::bare(), "get b:$name\r\n"];

        return self::checked($value, [
            'mcproxy' => static fn (): mixed => MC::get($ours),
            'Memcached' => static fn (): mixed => $memcached->get($theirs),
            'userland' => static fn (): mixed => Userland::get($old),
        ]) + self::checked(true, ['bare socket' => static fn (): bool => $bare->exchange($request)]);
    }

    /** @return array<string, \Closure(): mixed> */
    private static function getMulti(int $count, mixed $value): array
    {
        $names = array_map(static fn (int $number): string => "item:$number", range(1, $count));
        array_walk($names, static fn (string $name): array => self::set($name, $value));

        [$ours, $theirs, $old, $raw] = array_map(
            static fn (string $client): array => preg_filter('/^/', "$client:", $names),
            ['p', 'm', 'u', 'b'],
        );
        [$memcached, $bare, $request] = [memcached(), self::bare(), 'get ' . implode(' ', $raw) . "\r\n"];

        return self::checked(array_fill_keys($ours, $value), ['mcproxy' => static fn (): array => MC::getMulti($ours)])
            + self::checked(array_fill_keys($theirs, $value), [
                'Memcached' => static fn (): array => $memcached->getMulti($theirs),
            ])
            + self::checked(array_fill(0, $count, $value), [
                'userland' => static fn (): array => array_map(Userland::get(...), $old),
            ])
            + self::checked(true, ['bare socket' => static fn (): bool => $bare->exchange($request)]);
    }

    private static function bare(): BareSocket
    {
        static $bare = new BareSocket();
        return $bare;
    }

    /**
     * @param array<string, \Closure(): mixed> $calls
     * @return array<string, \Closure(): mixed>
     */
    public static function checked(mixed $expected, array $calls): array
    {
        foreach ($calls as $client => $call) {
            $call() === $expected ?: throw new \RuntimeException("$client gave a wrong answer");
        }
        return $calls;
    }
}
