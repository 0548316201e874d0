<?php

/** The clients that mcproxy is compared with. They all take their server from MEMCACHE_HOST and MEMCACHE_PORT. */

declare(strict_types=1);

namespace McProxy\Bench;

require_once __DIR__ . '/../../tests/support/bootstrap.inc';

/** php-memcached on a persistent connection with TCP_NODELAY. Debian configures it with PHP's serializer. */
function memcached(int $serializer = \Memcached::SERIALIZER_PHP): \Memcached
{
    $memcached = new \Memcached("bench-$serializer");
    if ($memcached->isPristine()) {
        $memcached->setOption(\Memcached::OPT_TCP_NODELAY, true);
        $memcached->setOption(\Memcached::OPT_SERIALIZER, $serializer);
        $memcached->addServer(MEMCACHE_HOST, MEMCACHE_PORT);
    }
    return $memcached;
}

/** Ours in its place, with the settings that protect plain get and set. */
function guardedMemcached(): \McProxy\Memcached
{
    ini_set('mcproxy.guard_misses', '20ms');
    ini_set('mcproxy.outage_gets', '1');
    $memcached = new \McProxy\Memcached();
    $memcached->addServer(MEMCACHE_HOST, MEMCACHE_PORT);
    return $memcached;
}
