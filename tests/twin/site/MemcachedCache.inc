<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** The class of php-memcached. */
final class MemcachedCache extends Cache
{
    private ?\Memcached $client = null;

    protected function call(string $method, string|array $subject, mixed $value = null): mixed
    {
        $client = $this->client ??= $this->connect();
        return match ($method) {
            'get', 'delete', 'increment' => $client->$method($subject),
            'set', 'add' => $client->$method($subject, $value, self::TTL),
            'setMulti' => $client->setMulti($subject, self::TTL),
            'deleteMulti' => array_values($client->deleteMulti($subject)) === array_fill(0, count($subject), true),
        };
    }

    private function connect(): \Memcached
    {
        $client = new \Memcached();
        if ($this->timeout !== null) {
            // The four that MediaWiki sets.
            $client->setOptions([
                \Memcached::OPT_CONNECT_TIMEOUT => (int) ($this->timeout * 1e3),
                \Memcached::OPT_POLL_TIMEOUT => (int) ($this->timeout * 1e3),
                \Memcached::OPT_SEND_TIMEOUT => (int) ($this->timeout * 1e6),
                \Memcached::OPT_RECV_TIMEOUT => (int) ($this->timeout * 1e6),
            ]);
        }
        $client->addServer(self::HOST, $this->port);
        return $client;
    }
}
