<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** Stands in for MemCachier: a connection reaches the real server once it has set the password under the user name. */
final class MemCachier extends ScriptedServer
{
    public static function before(CacheServer $server, string $username, string $password): self
    {
        return self::serving(MemCachierService::class, $server->uri(), $username, $password);
    }
}
