<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

use McProxy\Memcached;

final class MemcachedFront implements Front
{
    /** The result codes that are a server's answer. */
    private const ANSWERS = [Memcached::RES_SUCCESS, Memcached::RES_NOTFOUND, Memcached::RES_NOTSTORED];

    private Memcached $client;
    /** @var list<int> those of the last call */
    private array $codes = [];

    /** Keys are placed by the order of the servers, on which the hosts agree. */
    public function __construct()
    {
        $this->client = new Memcached();
        foreach (explode(',', ini_get('mcproxy.servers')) as $address) {
            [$host, $port] = explode(':', $address);
            $this->client->addServer($host, (int) $port);
        }
    }

    public function get(Call $call): array
    {
        [$key] = $call->keys;
        $values = count($call->keys) > 1 ? $this->client->getMulti($call->keys) : [$key => $this->client->get($key)];
        $this->codes = [$this->client->getResultCode()];
        return array_filter($values ?: []);
    }

    public function remember(Call $call, \Closure $build): array
    {
        throw new \LogicException('Memcached has no remember()');
    }

    public function write(Call $call): bool
    {
        [$key] = $call->keys;
        $isBatch = count($call->keys) > 1;
        $result = match ($call->verb) {
            Verb::Set => $isBatch
                ? $this->client->setMulti($call->values, self::TTL)
                : $this->client->set($key, $call->values[$key], self::TTL),
            Verb::Add => $this->client->add($key, $call->values[$key], self::TTL),
            Verb::Delete => $isBatch ? $this->client->deleteMulti($call->keys) : $this->client->delete($key),
        };
        // deleteMulti() gives true or a result code for each key.
        $this->codes = is_array($result) ? array_filter($result, is_int(...)) : [$this->client->getResultCode()];
        return is_array($result) ? $this->codes === [] : $result;
    }

    public function lastError(): ?string
    {
        $failures = array_diff($this->codes, self::ANSWERS);
        return $failures ? 'result code ' . current($failures) : null;
    }
}
