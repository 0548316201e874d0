<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Adapter\{Pool, SimpleCache};
use McProxy\{Cache, Memcached};
use Symfony\Component\Cache\Adapter\MemcachedAdapter;
use Symfony\Component\Cache\Psr16Cache;

/** Makes the clients that are compared, on the servers in mcproxy.servers. */
final class Client
{
    public const OURS = ['Memcached', 'Memcache', 'MC', 'Cache'];

    private const UNCOMPRESSED = [Memcached::OPT_COMPRESSION => false];
    private const BINARY = [Memcached::OPT_BINARY_PROTOCOL => true];
    private const BUFFERED = [Memcached::OPT_BUFFER_WRITES => true];

    public const IGBINARY = [Memcached::OPT_SERIALIZER => Memcached::SERIALIZER_IGBINARY];
    /** The options of php-memcached from which an expert would choose. */
    public const TUNINGS = [
        'compressed' => self::IGBINARY,
        'uncompressed' => self::IGBINARY + self::UNCOMPRESSED,
        'binary, compressed' => self::IGBINARY + self::BINARY,
        'binary, uncompressed' => self::IGBINARY + self::BINARY + self::UNCOMPRESSED,
    ];
    public const BATCH_TUNINGS = self::TUNINGS + [
        'buffered' => self::IGBINARY + self::BUFFERED + self::UNCOMPRESSED,
        'binary, buffered' => self::IGBINARY + self::BINARY + self::BUFFERED + self::UNCOMPRESSED,
    ];

    /** @return list<array{string, int}> */
    public static function servers(): array
    {
        $split = static fn (string $address): array => sscanf($address, ' %[^:]:%d');
        return array_map($split, explode(',', ini_get('mcproxy.servers')));
    }

    /** One of OURS, as it comes. */
    public static function ours(string $class): object
    {
        return match ($class) {
            'Memcached' => self::memcached(Memcached::class),
            'Memcache' => self::memcache(),
            'MC' => new \MC(),
            'Cache' => new Cache(),
        };
    }

    /** @param class-string $class php-memcached's or ours */
    public static function memcached(string $class, array $options = []): object
    {
        $client = new $class(md5(serialize($options)));
        if ($client->isPristine()) {
            $client->setOptions($options + [Memcached::OPT_TCP_NODELAY => true]);
            $client->addServers(self::servers());
        }
        return $client;
    }

    /** Our adapter for 'PSR-6' or 'PSR-16', or Symfony's round a php-memcached. */
    public static function adapter(string $standard, ?\Memcached $peer = null): object
    {
        require_once __DIR__ . '/../../tests/adapters/autoload.inc';
        if ($peer === null) {
            return $standard === 'PSR-6' ? new Pool(new Cache()) : new SimpleCache(new Cache());
        }
        $pool = new MemcachedAdapter($peer, '', 0, new \Symfony\Component\Cache\Marshaller\DefaultMarshaller(true));
        return $standard === 'PSR-6' ? $pool : new Psr16Cache($pool);
    }

    private static function memcache(): object
    {
        $client = new \McProxy\Memcache();
        foreach (self::servers() as [$host, $port]) {
            $client->addServer($host, $port);
        }
        return $client;
    }
}
