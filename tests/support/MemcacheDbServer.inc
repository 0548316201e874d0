<?php

declare(strict_types=1);

namespace McProxy\Tests;

/**
 * A server with MemcacheDB's manners. With MCPROXY_MEMCACHEDB=host:port, it is a recording proxy to a
 * real one instead, which must start out empty: the keys that a test wrote are deleted at its end.
 */
final class MemcacheDbServer extends ScriptedServer
{
    public static function start(): self
    {
        if (!$real = getenv('MCPROXY_MEMCACHEDB')) {
            return self::serving(MemcacheDbService::class);
        }
        $server = self::serving(FaultyService::class, "tcp://$real");
        Sandbox::atExit(static fn () => array_map((new Client("tcp://$real"))->delete(...), $server->keys()));
        return $server;
    }

    /** @return list<string> every key that it holds, sorted */
    public function keys(): array
    {
        $keys = array_map(strval(...), $this->call('keys'));
        sort($keys, SORT_STRING);
        return $keys;
    }
}
