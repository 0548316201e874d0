<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Adapter\Symfony\Adapter;
use McProxy\Tests\Laravel;
use Symfony\Component\Cache\Adapter\MemcachedAdapter;
use Symfony\Component\Cache\LockRegistry;
use Symfony\Contracts\Cache\CacheInterface;

require_once __DIR__ . '/bootstrap.inc';
require_once __DIR__ . '/../../tests/adapters/Laravel.inc';
require_once 'Symfony/Component/Cache/autoload.php';

/** @return array<string, array<string, \Closure(string, \Closure): mixed>> get-or-build, by framework and driver */
function frameworkCalls(string $host, int $port): array
{
    $caches = Laravel::boot([
        'mcproxy' => ['driver' => 'mcproxy', 'servers' => "$host:$port"],
        'memcached' => ['driver' => 'memcached', 'servers' => [['host' => $host, 'port' => $port, 'weight' => 1]]],
    ])['cache'];
    $laravel = static fn (string $store): \Closure
        => static fn (string $key, \Closure $build): mixed => $caches->store($store)->remember($key, 600, $build);
    $symfony = static fn (CacheInterface $pool): \Closure
        => static fn (string $key, \Closure $build): mixed => $pool->get($key, $build);

    $connection = MemcachedAdapter::createConnection("memcached://$host:$port");
    // Symfony's file locks are off on the command line. Under PHP-FPM they cover the workers of one host.
    $locking = new MemcachedAdapter($connection, 'locking', 600);
    $locking->setCallbackWrapper(LockRegistry::compute(...));

    return [
        'Laravel' => ['memcached' => $laravel('memcached'), 'mcproxy' => $laravel('mcproxy')],
        'Symfony' => [
            'memcached' => $symfony(new MemcachedAdapter($connection, 'plain', 600)),
            'memcached, with file locks' => $symfony($locking),
            'mcproxy' => $symfony(new Adapter('', 600, "$host:$port")),
        ],
    ];
}
