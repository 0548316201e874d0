<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** The class of pecl/memcache. */
final class MemcacheCache extends Cache
{
    private ?\Memcache $client = null;

    protected function call(string $method, string|array $subject, mixed $value = null): mixed
    {
        $client = $this->client ??= $this->connect();
        return match ($method) {
            'get', 'delete', 'increment' => $client->$method($subject),
            'set', 'add' => $client->$method($subject, $value, 0, self::TTL),
            'setMulti' => $client->set($subject, null, 0, self::TTL),
            'deleteMulti' => $client->delete($subject) === true,
        };
    }

    private function connect(): \Memcache
    {
        $client = new \Memcache();
        $client->addServer(self::HOST, $this->port, false, 1, ...($this->timeout === null ? [] : [$this->timeout]));
        return $client;
    }
}
