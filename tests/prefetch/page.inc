<?php

/** What a Site's requests can call. */

declare(strict_types=1);

require_once __DIR__ . '/../support/bootstrap.inc';

/** @return array{int, int, int} the keys that were fetched ahead, used and wasted */
function ahead(string $section = 'request'): array
{
    $counts = MC::stats()[$section];
    return [$counts['prefetched'], $counts['prefetch_used'], $counts['prefetch_wasted']];
}

/** A Memcache on the servers of mcproxy.servers. */
function plain(): Memcache
{
    $memcache = new Memcache();
    foreach (explode(',', ini_get('mcproxy.servers')) as $address) {
        [$host, $port] = explode(':', trim($address));
        $memcache->addServer($host, (int) $port, timeout: (float) ini_get('mcproxy.timeout'));
    }
    return $memcache;
}

/** Writes to the one server of mcproxy.servers as another host would. */
function other(): McProxy\Tests\Client
{
    return new McProxy\Tests\Client('tcp://' . ini_get('mcproxy.servers'));
}
