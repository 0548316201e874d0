<?php

/** A page with one value that is slow to build, cached in the way that the query names. Each build is counted. */

declare(strict_types=1);

namespace McProxy\Bench;

use Symfony\Component\Cache\Adapter\MemcachedAdapter;
use Symfony\Contracts\Cache\ItemInterface;

require __DIR__ . '/../support/clients.inc';

['way' => $way, 'timeout' => $timeout, 'cost' => $cost] = $_GET;
$key = "hot.$way";

$build = static function () use ($way, $cost): string {
    memcached()->increment("builds.$way");
    usleep((int) ($cost * 1e6));
    return 'value';
};

if ($way === 'plain' || $way === 'guard') {
    $client = $way === 'plain' ? memcached() : guardedMemcached();
    if (($value = $client->get($key)) === false) {
        $client->set($key, $value = $build(), (int) $timeout);
    }
} elseif ($way === 'get') {
    if (($value = \MC::get($key)) === false) {
        \MC::set($key, $value = $build(), false, $timeout);
    }
} elseif ($way === 'cache') {
    $value = (new \McProxy\Cache())->remember($key, (int) $timeout, $build);
} else {
    require 'Symfony/Component/Cache/autoload.php';
    $cache = new MemcachedAdapter(memcached());
    $value = $cache->get($key, static function (ItemInterface $item) use ($timeout, $build): string {
        $item->expiresAfter((int) $timeout);
        return $build();
    });
}

http_response_code($value === 'value' ? 200 : 500);
echo $value;
