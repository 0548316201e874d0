<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\OldNode;

/** The userland wrapper: a static front for envelopes over pecl/memcache, which connects once in each request. */
final class Userland
{
    private static ?OldNode $node = null;

    public static function get(string $key): mixed
    {
        return self::node()->get($key);
    }

    public static function set(string $key, mixed $value): bool
    {
        return self::node()->set($key, $value);
    }

    private static function node(): OldNode
    {
        return self::$node ??= new OldNode(MEMCACHE_HOST, MEMCACHE_PORT);
    }
}
