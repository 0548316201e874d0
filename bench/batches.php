<?php

/** Batches of writes against Memcached's, on loopback and across a delay, and how their time grows with their size. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{CacheServer, Memcached, Relay, Worker};

require __DIR__ . '/support/bootstrap.inc';

const DELAY = 0.0005;

/** A process in which both clients use this server. */
function workerOn(CacheServer $server): Worker
{
    $server->use();
    $worker = new Worker(phpWithAllClients());
    $worker->run(<<<'PHP'
        require $bootstrap;
        ini_set('memory_limit', '-1');
        define('MEMCACHE_HOST', $host);
        define('MEMCACHE_PORT', $port);
        PHP, ['bootstrap' => __DIR__ . '/support/bootstrap.inc', 'host' => $server->host, 'port' => $server->port]);
    return $worker;
}

function race(Worker $worker, string $work, int $size, int $rounds): Race
{
    $variables = compact('work', 'size', 'rounds');
    return $worker->run('return (new McProxy\Bench\Batch($size))->race($work, $rounds);', $variables);
}

function cells(Race $race): array
{
    [$low, $median, $high] = $race->ratio('Memcached');
    return [
        sprintf('%.2f / %.2f', $race->median('mcproxy') * 1e3, $race->median('Memcached') * 1e3),
        sprintf('%.2f (%.2f-%.2f)', $median, $low, $high),
    ];
}

shareOneCpu();
$server = Memcached::start('-t', '1', '-m', '512');
$near = workerOn($server);
$far = workerOn($relay = Relay::before($server, DELAY));

echo "Milliseconds for mcproxy / Memcached, and the share that is mcproxy's: the median round, and the quartiles.\n\n";
$rows = [['Work', 'Keys', 'Round trips', 'Loopback, ms', 'Share', 'With 0.5 ms, ms', 'Share']];
foreach (Batch::WORKS as $work) {
    foreach ([40, 100] as $size) {
        $trips = [];
        foreach (['mcproxy', 'Memcached'] as $client) {
            $variables = compact('work', 'size', 'client');
            $far->run('($GLOBALS["batch"] = new McProxy\Bench\Batch($size))->prepare($work, $client);', $variables);
            $relay->trips();
            $far->run('$GLOBALS["batch"]->time($work, $client);', $variables);
            $trips[] = $relay->trips();
        }
        $times = [...cells(race($near, $work, $size, 101)), ...cells(race($far, $work, $size, 15))];
        $rows[] = [$work, (string) $size, implode(' / ', $trips), ...$times];
    }
}
printTable($rows);

echo "\nmcproxy on loopback: the median of five rounds.\n\n";
$rows = [['Work', '10000 keys, ms', '100000 keys, ms', 'Ratio']];
foreach (Batch::WORKS as $work) {
    $turn = static fn (int $size): \Closure => static fn (): float => $near->run(
        'return (new McProxy\Bench\Batch($size))->turn($work, "mcproxy");',
        ['work' => $work, 'size' => $size],
    );
    $race = Race::of(['small' => $turn(10000), 'large' => $turn(100000)], 5);
    [$small, $large] = [$race->median('small') * 1e3, $race->median('large') * 1e3];
    $rows[] = [$work, sprintf('%.0f', $small), sprintf('%.0f', $large), sprintf('%.1f', $large / $small)];
}
printTable($rows);
