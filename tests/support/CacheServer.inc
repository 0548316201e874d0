<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** A server that speaks memcached's text protocol. */
abstract class CacheServer extends Server
{
    private ?Client $client = null;

    /** Points mcproxy.servers at this server, and at any others given. Workers started later inherit it. */
    public function use(self ...$others): static
    {
        self::setServers(implode(',', array_map(static fn (self $server) => $server->address(), [$this, ...$others])));
        return $this;
    }

    /** Names this server as legacy sites do, by MEMCACHE_HOST and MEMCACHE_PORT. */
    public function useByConstants(): static
    {
        define('MEMCACHE_HOST', $this->port === 0 ? $this->uri() : $this->host);
        define('MEMCACHE_PORT', $this->port);
        self::setServers('');
        return $this;
    }

    public function client(): Client
    {
        return $this->client ??= new Client($this->uri());
    }

    public function stop(): void
    {
        $this->client?->disconnect();
        parent::stop();
    }

    private static function setServers(string $servers): void
    {
        if (ini_set('mcproxy.servers', $servers) === false) {
            throw new \RuntimeException("Cannot set mcproxy.servers to \"$servers\"");
        }
    }
}
