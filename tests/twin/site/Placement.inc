<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** Where the handler keeps a session, as its extension's class works it out. */
final class Placement
{
    /** @return list<int> the ports of the servers with the session's first copy and with its lock, without repeats */
    public static function ports(string $id): array
    {
        preg_match_all('/:(\d+)/', session_save_path(), $matches);
        $isMemcache = session_module_name() === 'memcache';
        $client = $isMemcache ? new \Memcache() : new \Memcached();
        foreach ($matches[1] as $port) {
            // pecl/memcache makes a dynamic property, which is deprecated.
            @$client->addServer('127.0.0.1', (int) $port, ...($isMemcache ? [false] : []));
        }
        if ($isMemcache) {
            return [(int) explode(':', $client->findServer("$id-0"))[1]];
        }
        $client->setOption(\Memcached::OPT_DISTRIBUTION, \Memcached::DISTRIBUTION_CONSISTENT);
        // The prefix is not hashed.
        $keys = [$id, "lock.$id"];
        return array_unique(array_map(static fn (string $key) => $client->getServerByKey($key)['port'], $keys));
    }
}
