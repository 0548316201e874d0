<?php

/** The adapters beside Laravel's and Symfony's own memcached drivers: a hit, and many processes that miss one key. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Memcached, Php, Worker, Workers};

require __DIR__ . '/support/bootstrap.inc';

const WORKERS = 32;
const COST = 0.3;
const SETUP = 'require $file; $calls = McProxy\Bench\frameworkCalls($host, $port);';
const STAMPEDE = '
    $built = 0;
    $start = McProxy\Tests\now();
    $calls[$framework][$driver]("cold", function () use (&$built, $cost) {
        usleep((int) ($cost * 1e6));
        return ++$built;
    });
    return [$built, McProxy\Tests\now() - $start];
';
const HITS = '
    $value = str_repeat("x", 100);
    // The first call loads classes, and would shorten the turns of its driver.
    array_walk_recursive($calls, fn ($call) => $call("warm", fn () => $value));
    $hit = fn ($call) => fn () => $call("warm", fn () => $value);
    return array_map(fn ($drivers) => McProxy\Bench\Race::ofCalls(array_map($hit, $drivers)), $calls);
';

shareOneCpu();
$server = Memcached::start();
$php = new Php(['opcache', 'ctype', 'mbstring', 'igbinary', 'msgpack', 'memcached', 'mcproxy']);
$setup = ['file' => __DIR__ . '/support/frameworks.inc', 'host' => $server->host, 'port' => $server->port];

$races = (new Worker($php))->run(SETUP . HITS, $setup);
$workers = new Workers(WORKERS, $php);
$drivers = $workers->run(SETUP . 'return array_map(array_keys(...), $calls);', $setup)[0];
$rows = [['Driver', 'Hit, us', "mcproxy's share", 'Builds', 'Slowest call, ms']];

foreach ($races as $framework => $race) {
    foreach ($drivers[$framework] as $driver) {
        $chosen = ['framework' => $framework, 'driver' => $driver];
        // Each worker first loads the classes that a build needs.
        $workers->run('$calls[$framework][$driver]("own$id", fn () => 1);', $chosen);
        $calls = $workers->run(STAMPEDE, $chosen + ['cost' => COST]);
        $rows[] = [
            "$framework: $driver",
            sprintf('%.1f', $race->median($driver) * 1e6),
            sprintf('%.2f', $race->ratio($driver)[1]),
            (string) array_sum(array_column($calls, 0)),
            sprintf('%.0f', max(array_column($calls, 1)) * 1e3),
        ];
    }
}

printf("A hit on 100 B, and %d processes that miss a key which builds in %.1f s.\n\n", WORKERS, COST);
printTable($rows);
