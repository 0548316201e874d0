<?php

/** McProxy\Cache's time against Memcached's, and MC's on large values, each over several processes. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Memcached, Worker};

require __DIR__ . '/support/bootstrap.inc';

const RUNS = 5;
const ROUNDS = 31;

shareOneCpu();
$shares = [];
for ($run = 0; $run < RUNS; $run++) {
    $server = Memcached::start('-t', '1')->use();
    [$medians, $stored] = (new Worker(phpWithAllClients()))->run(<<<'PHP'
        require $bootstrap;
        define('MEMCACHE_HOST', $host);
        define('MEMCACHE_PORT', $port);
        $median = fn (array $calls): float => McProxy\Bench\Race::ofCalls($calls, $rounds)->ratio('Memcached')[1];
        return [array_map($median, McProxy\Bench\CacheWorkloads::all()), McProxy\Bench\CacheWorkloads::storedShare()];
        PHP, [
        'bootstrap' => __DIR__ . '/support/bootstrap.inc',
        'host' => $server->host,
        'port' => $server->port,
        'rounds' => ROUNDS,
    ]);
    foreach ($medians as $work => $median) {
        $shares[$work][] = $median;
    }
}

printf("mcproxy's time as a share of Memcached's: the median round of each of %d processes.\n\n", RUNS);
$rows = [['Work', 'Middle process', 'Range']];
foreach ($shares as $work => $medians) {
    $rows[] = [$work, sprintf('%.2f', quantile($medians, 0.5)), sprintf('%.2f-%.2f', min($medians), max($medians))];
}
printTable($rows);
printf("\nMcProxy\\Cache stores the HTML in %.2f of the bytes that Memcached does.\n", $stored);
