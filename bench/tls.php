<?php

/** What the tunnel of examples/stunnel adds to a get and to a connection, and what mcproxy's own TLS adds to a get. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{CacheServer, Certificate, Memcached, Stunnel};

require __DIR__ . '/support/bootstrap.inc';

/** @return \Closure(): bool whether the get was a hit */
function reader(CacheServer $server, int $size, bool $reconnect): \Closure
{
    $client = new \Memcache();
    $client->addServer($server->host, $server->port);
    $client->set('key', random_bytes($size));

    return static function () use ($client, $server, $reconnect): bool {
        if ($reconnect) {
            // mcproxy would keep the connection.
            $server->client()->disconnect();
        }
        return (bool) ($reconnect ? $server->client() : $client)->get('key');
    };
}

shareOneCpu();
$authority = new Certificate('Cache authority');
$plain = Memcached::start('-t', '1');
$tunnel = Stunnel::before((new Certificate(Stunnel::NAME, $authority))->serve('-t', '1'), $authority);

$rows = [['Work', 'Plain TCP, us', 'Through stunnel, us', 'Ratio (quartiles)']];
$works = ['Get 100 bytes' => [100, false], 'Get 100 KB' => [100000, false], 'Connect, get 100 bytes' => [100, true]];
foreach ($works as $name => $work) {
    $race = Race::ofCalls(['mcproxy' => reader($tunnel, ...$work), 'plain' => reader($plain, ...$work)]);
    [$low, $median, $high] = $race->ratio('plain');
    $rows[] = [
        $name,
        sprintf('%.0f', $race->median('plain') * 1e6),
        sprintf('%.0f', $race->median('mcproxy') * 1e6),
        sprintf('%.1f (%.1f to %.1f)', $median, $low, $high),
    ];
}
printTable($rows);

$certificate = new Certificate('127.0.0.1');
ini_set('mcproxy.tls_ca', $certificate->file);
$secure = $certificate->serve('-t', '1');
$get = static function (string $address): \Closure {
    $cache = new \McProxy\Cache($address);
    $cache->set('key', Data::small());
    return static fn (): mixed => $cache->get('key');
};
$race = Race::ofCalls(['mcproxy' => $get("tls://127.0.0.1:$secure->port"), 'plain' => $get($plain->address())]);
vprintf("\nGet 100 bytes over tls://, against plain TCP: %2\$.1f (%1\$.1f to %3\$.1f)\n", $race->ratio('plain'));
