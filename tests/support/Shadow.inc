<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** The item that holds the true count of a contended counter in McProxy\Cache's default namespace. */
final class Shadow
{
    private const START = 1 << 52;

    public readonly string $name;

    public function __construct(string $key)
    {
        $this->name = 'mcp1:s:' . substr(hash('sha256', "mcp1:=:=$key"), 0, 32) . ':0';
    }

    /** How far incr and decr have moved it, or 0 if this server does not have it. */
    public function steps(CacheServer $server): int
    {
        $item = $server->client()->get($this->name);
        return $item ? (int) $item->bytes - self::START : 0;
    }
}
