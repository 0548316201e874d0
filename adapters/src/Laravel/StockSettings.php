<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use McProxy\Memcached;

/**
 * Turns the settings of Laravel's memcached driver into those of McProxy\Cache.
 *
 * @internal
 */
final class StockSettings
{
    private const UNSUPPORTED = [Memcached::OPT_USE_UDP, Memcached::OPT_NUMBER_OF_REPLICAS];

    public static function servers(mixed $servers): ?string
    {
        if ($servers === null || is_string($servers)) {
            return $servers;
        }
        if (!is_array($servers) || $servers === []) {
            throw self::badServers();
        }
        $servers = array_map(self::server(...), $servers);
        // Laravel's usual weight is 100, and the ring has points for each unit.
        $unit = array_reduce(array_column($servers, 'weight'), self::commonDivisor(...), 0);

        return implode(',', array_map(
            static fn (array $server): string
                => $server['address'] . ($server['weight'] === $unit ? '' : ':' . intdiv($server['weight'], $unit)),
            $servers
        ));
    }

    /**
     * Most are about libmemcached's items, placement and retries, which Cache does its own way.
     *
     * @param array<int, mixed> $options By Memcached::OPT_*.
     * @return array<string, mixed>
     */
    public static function options(array $options): array
    {
        $timeout = 0;

        foreach ($options as $option => $value) {
            $name = self::optionName($option);
            if ($value && in_array($option, self::UNSUPPORTED, true)) {
                throw new \ValueError("The mcproxy store does not support Memcached::$name");
            }
            if ($option === Memcached::OPT_POLL_TIMEOUT) {
                is_numeric($value) || throw new \ValueError("The mcproxy store's Memcached::$name must be a number");
                $timeout = (float) $value;
            }
        }
        return $timeout > 0 ? ['timeout' => "{$timeout}ms"] : [];
    }

    /** @return array<string, string> Empty unless both parts are there, as env() gives null for what is not set. */
    public static function login(mixed $sasl): array
    {
        is_array($sasl) || throw new \TypeError('The mcproxy store\'s "sasl" must be [user name, password]');
        $parts = array_values(array_filter($sasl));

        return count($parts) === 2
            ? ['login' => 'sasl', 'username' => (string) $parts[0], 'password' => (string) $parts[1]]
            : [];
    }

    /** @return array{address: string, weight: int} */
    private static function server(mixed $server): array
    {
        $host = is_array($server) ? $server['host'] ?? null : null;
        if (!is_string($host) || $host === '' || array_diff(array_keys($server), ['host', 'port', 'weight'])) {
            throw self::badServers();
        }
        $port = self::number($server['port'] ?? 0) ?: 11211;

        return [
            'address' => match (true) {
                str_starts_with($host, '/'), str_starts_with($host, 'unix://') => "$host:0",
                filter_var($host, FILTER_VALIDATE_IP, FILTER_FLAG_IPV6) !== false => "[$host]:$port",
                default => "$host:$port",
            },
            'weight' => self::number($server['weight'] ?? 0) ?: 1,
        ];
    }

    private static function number(mixed $value): int
    {
        $number = filter_var($value ?: 0, FILTER_VALIDATE_INT, ['options' => ['min_range' => 0]]);

        return $number === false ? throw self::badServers() : $number;
    }

    private static function commonDivisor(int $a, int $b): int
    {
        return $b === 0 ? $a : self::commonDivisor($b, $a % $b);
    }

    private static function optionName(int $option): string
    {
        foreach ((new \ReflectionClass(Memcached::class))->getConstants() as $name => $value) {
            if ($value === $option && str_starts_with($name, 'OPT_')) {
                return $name;
            }
        }
        throw new \ValueError("The mcproxy store's \"options\" has the key $option, which is no option of Memcached");
    }

    private static function badServers(): \TypeError
    {
        return new \TypeError(
            'The mcproxy store\'s "servers" must be a string, such as "10.0.0.1:11211,10.0.0.2", '
            . 'or a list of arrays of "host", "port" and "weight"'
        );
    }
}
