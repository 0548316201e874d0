<?php

/** The clients that mcproxy is compared with. They all take their server from MEMCACHE_HOST and MEMCACHE_PORT. */

declare(strict_types=1);

namespace McProxy\Bench;

require_once __DIR__ . '/../../tests/support/bootstrap.inc';
require_once __DIR__ . '/../../tests/support/OldNode.inc';
require_once __DIR__ . '/Userland.inc';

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
