<?php

declare(strict_types=1);

namespace McProxy\Tests;

use McProxy\Cache;

/** The same calls through each class, on the one server of mcproxy.servers. A miss is false. */
final class Caller
{
    public readonly object $client;

    public function __construct(private string $class)
    {
        $this->client = $class === 'Cache' ? new Cache() : new $class();
        if (in_array($class, ['Memcached', 'Memcache', 'memcachedb'], true)) {
            $this->client->addServer(...self::server());
        }
    }

    /** @return array{string, int} the host and port, as addServer() takes them */
    public static function server(): array
    {
        [$host, $port] = preg_split('/:(?=\d+$)/', ini_get('mcproxy.servers'));
        return [$host, (int) $port];
    }

    /** Ends the request, and gives the next one's client. */
    public function nextRequest(): self
    {
        Cache::endRequest();
        return new self($this->class);
    }

    public function get(string $key): mixed
    {
        return $this->class === 'Cache' ? $this->client->get($key, false) : $this->client->get($key);
    }

    public function getMulti(array $keys): array
    {
        return ($this->class === 'Memcache' ? $this->client->get($keys) : $this->client->getMulti($keys)) ?: [];
    }

    public function setMulti(array $values): bool
    {
        return $this->hasMulti() ? $this->client->setMulti($values) : $this->client->set($values);
    }

    /** Whether every key is reported as deleted. */
    public function deleteMulti(array $keys): bool
    {
        $result = $this->hasMulti() ? $this->client->deleteMulti($keys) : $this->client->delete($keys);
        return is_array($result) ? $result === array_fill_keys($keys, true) : $result;
    }

    public function error(): string
    {
        return (string) ($this->class === 'Memcached'
            ? $this->client->getLastErrorMessage()
            : $this->client->lastError());
    }

    /** set(), add(), replace(), increment() and delete(). */
    public function __call(string $method, array $arguments): mixed
    {
        return $this->client->$method(...$arguments);
    }

    private function hasMulti(): bool
    {
        return in_array($this->class, ['Memcached', 'Cache'], true);
    }
}
