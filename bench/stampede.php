<?php

/** A hot key under wrk, across repeated expiries: how often it is rebuilt, and how long requests take. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\Memcached;

require __DIR__ . '/support/bootstrap.inc';

const WORKERS = 32;
const TIMEOUT = 3;
const COST = 0.3;
const SECONDS = 20;
const WAYS = [
    'plain' => 'get and set on php-memcached',
    'symfony' => 'Symfony Cache on php-memcached',
    'guard' => 'get and set on mcproxy, with the guard',
    'cache' => 'McProxy\Cache::remember',
    'get' => 'MC::get and MC::set',
];

$server = Memcached::start();
$site = new Site($server, WORKERS);
$rows = [['Way', 'Rebuilds', 'p99, ms', 'Requests a second']];

foreach (WAYS as $way => $title) {
    $target = '/hot-key.php?' . http_build_query(['way' => $way, 'timeout' => TIMEOUT, 'cost' => COST]);
    $site->visit($target);
    $server->client()->set("builds.$way", '0');

    $load = $site->load($target, SECONDS);
    $rows[] = [
        $title,
        trim($server->client()->get("builds.$way")->bytes),
        sprintf('%.1f', $load['p99'] * 1e3),
        sprintf('%.0f', $load['requests'] / $load['seconds']),
    ];
}

$title = '%d connections for %d s, on a key that lasts %d s and builds in %.1f s';
$title = sprintf($title, WORKERS, SECONDS, TIMEOUT, COST);
echo "$title.\n\n";
printTable($rows);
if ($chart = getenv('MCPROXY_CHART')) {
    file_put_contents($chart, Chart::svg($title, array_map(static fn (array $row) => array_slice($row, 0, 3), $rows)));
}
