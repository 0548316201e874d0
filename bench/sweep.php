<?php

/** memcachedb::clear() over a day in which nothing fell due, against a userland sweep that reads second by second. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{CacheServer, Memcached, MemcacheDbServer, Php, Worker};

require __DIR__ . '/support/bootstrap.inc';

const ROUNDS = 5;

function raceSweeps(CacheServer $server): Race
{
    $turn = static fn (Worker $worker, string $sweep): \Closure => static function () use ($server, $worker, $sweep) {
        $server->client()->delete('db_last_timeid');
        $seconds = $worker->run("\$start = now(); $sweep; return now() - \$start;", ['port' => $server->port]);

        return $server->client()->get('db_last_timeid') ? $seconds : throw new \RuntimeException('No sweep was done');
    };

    return Race::of([
        'mcproxy' => $turn(new Worker(), <<<'PHP'
            $db = new memcachedb();
            $db->connect('127.0.0.1', $port);
            $db->clear()['complete'] or throw new RuntimeException($db->lastError())
            PHP),
        'userland' => $turn(new Worker(Php::oldNode()), '(new McProxy\Tests\OldIndex("127.0.0.1", $port))->sweep()'),
    ], ROUNDS);
}

$rows = [['Server', 'mcproxy, s', 'Userland, s', 'Times faster (quartiles)']];
$servers = ['MemcacheDB test server' => MemcacheDbServer::start(), 'memcached' => Memcached::start()];
foreach ($servers as $name => $server) {
    $race = raceSweeps($server);
    [$low, $median, $high] = $race->ratio('userland');
    $rows[] = [
        $name,
        sprintf('%.3f', $race->median('mcproxy')),
        sprintf('%.2f', $race->median('userland')),
        sprintf('%.0f (%.0f to %.0f)', 1 / $median, 1 / $high, 1 / $low),
    ];
}

echo "Sweeping a day's empty backlog: medians of ", ROUNDS, " alternating rounds.\n\n";
printTable($rows);
