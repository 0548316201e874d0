<?php

declare(strict_types=1);

namespace McProxy\Tests;

/**
 * A class under test, and its stored format. It can be sent to a worker. What MC and McProxy\Cache spell alike is
 * passed on: remember(), rememberMulti(), getMulti(), set() and increment() without options, delete(), expire(),
 * lastError() and stats(). An item's fields go by the envelope's names in either format.
 */
abstract class Front
{
    /** The bytes that no item's name holds. */
    protected const UNSENDABLE = '/[\x00-\x20\x7f]/';

    /** @var array<string, object> by their servers */
    private array $objects = [];

    /** An object of the class, for the configured servers. */
    abstract public function make(): object;

    /** An object that has this server, and is no relation of the one that takes the calls. */
    abstract public function makeFor(Server $server): object;

    /** A fresh value, or false for a miss. The classes differ on a stale one, which MC claims or serves. */
    abstract public function get(string $key): mixed;

    /** The name of the key's item, for a key that is not long. */
    abstract public function name(string $key): string;

    /** The item's fields, or null if there is no item. A compressed value cannot be read. */
    abstract public function read(Client $client, string $key): ?array;

    abstract public function write(Client $client, string $key, array $fields, int $ttl = 0): void;

    /** Stores a value as if it had been built $age seconds ago. It is stale once $age passes $timeout. */
    abstract public function plant(
        Client $client,
        string $key,
        mixed $value,
        int $timeout,
        int $age,
        array $fields,
    ): void;

    /** A Cache keeps the servers that it was made with, so each list of them gets its own. */
    public function __call(string $method, array $arguments): mixed
    {
        return ($this->objects[ini_get('mcproxy.servers')] ??= $this->make())->$method(...$arguments);
    }

    public function __serialize(): array
    {
        return [];
    }
}
