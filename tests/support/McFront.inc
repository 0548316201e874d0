<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** MC, and the userland envelope. */
final class McFront extends Front
{
    private const SERIALIZED = 1;

    public function make(): \MC
    {
        return new \MC();
    }

    public function makeFor(Server $server): \Memcache_Proxy
    {
        $proxy = new \Memcache_Proxy();
        $proxy->addServer(($server->tlsPort ? 'tls://' : '') . $server->host, $server->tlsPort ?? $server->port);
        return $proxy;
    }

    public function get(string $key): mixed
    {
        return \MC::get($key);
    }

    public function name(string $key): string
    {
        return preg_replace(self::UNSENDABLE, '_', $key);
    }

    public function read(Client $client, string $key): ?array
    {
        $item = $client->get($this->name($key));
        return $item ? unserialize($item->bytes) : null;
    }

    public function write(Client $client, string $key, array $fields, int $ttl = 0): void
    {
        $client->set($this->name($key), serialize($fields), self::SERIALIZED, $ttl);
    }

    public function plant(Client $client, string $key, mixed $value, int $timeout, int $age, array $fields): void
    {
        $client->plant($this->name($key), $value, $timeout, $age, $fields);
    }
}
