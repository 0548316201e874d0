<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** A real memcached. The options are its own: '-C' turns CAS off, '-I', '2m' allows larger items. */
final class Memcached extends CacheServer
{
    public static function start(string ...$options): self
    {
        return self::onLoopback('127.0.0.1', $options);
    }

    public static function onIpv6(string ...$options): self
    {
        return self::onLoopback('::1', $options);
    }

    public static function onSocket(string ...$options): self
    {
        $path = Sandbox::path('memcached.sock');
        return new self(self::command('-s', $path, ...$options), $path, 0);
    }

    private static function onLoopback(string $host, array $options): self
    {
        $port = Sandbox::port();
        return new self(self::command('-l', $host, '-p', (string) $port, ...$options), $host, $port);
    }

    private static function command(string ...$options): array
    {
        // memcached demands -u of root, and ignores it for anyone else.
        return [Process::find('memcached'), '-u', 'root', '-U', '0', '-t', '2', ...$options];
    }
}
