<?php

/** mcproxy's time as a share of a tuned php-memcached's, row by row. It fails if a row misses its target. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Fpm, FpmWorker, Memcached, Runner, Worker};

require __DIR__ . '/support/bootstrap.inc';

const ROUNDS = 21;
const PREPARE = 'require_once $bootstrap;
    $stopwatch = new McProxy\Bench\Stopwatch($pids);
    $calls[$client] = McProxy\Bench\Rows::named($row)->clients[$client]();';

/** @return list<Memcached> which are empty, and in mcproxy.servers */
function servers(int $count): array
{
    static $started = [];
    while (count($started) < $count) {
        $started[] = quietMemcached();
    }
    $servers = array_slice($started, 0, $count);
    array_map(static fn (Memcached $server) => $server->client()->request("flush_all\r\n"), $servers);
    $servers[0]->use(...array_slice($servers, 1));
    return $servers;
}

/** Each row has new processes, so that it does not depend on the rows before it. */
function race(Row $row): Race
{
    $servers = servers($row->servers);
    $fpm = $row->inFpm ? Fpm::start(1, phpWithAllClients(['ffi.enable' => 1])) : null;
    $shared = $row->php ? null : ($fpm ? new FpmWorker($fpm) : new Worker(phpWithAllClients()));
    $variables = [
        'bootstrap' => __DIR__ . '/support/bootstrap.inc',
        'pids' => array_map(static fn (Memcached $server): int => $server->process->pid, $servers),
        'row' => $row->name,
    ];

    [$workers, $turns] = [[], []];
    foreach (array_keys($row->clients) as $client) {
        $worker = $shared ?? new Worker(($row->php)($client, $servers));
        $workers[spl_object_id($worker)] = $worker;
        $worker->run(PREPARE, $variables + compact('client'));
        $turns[$client] = static fn (): float
            => $worker->run('return $calls[$client]->turn($stopwatch);', ['client' => $client]);
    }
    $race = Race::of($turns, (int) getenv('MCPROXY_ROUNDS') ?: ROUNDS);
    array_map(static fn (Runner $worker) => $worker->close(), $workers);
    $fpm?->stop();
    return $race;
}

shareOneCpu();
echo "CPU time of client and servers. A share is mcproxy's time over the other's: the median round, and quartiles.\n";
$missed = 0;
foreach (Rows::tables() as $title => $rows) {
    $table = [['Row', 'mcproxy, us', 'Other, us', 'The fastest other', 'Share', 'Target']];
    foreach (array_filter($rows, static fn (Row $row): bool => isChosen($row->name)) as $row) {
        $race = race($row);
        [$low, $share, $high] = $race->ratio($other = $race->fastestOther());
        $isMet = round($share, 2) <= ($row->target ?? INF);
        $missed += (int) !$isMet;
        $table[] = [
            $row->name,
            sprintf('%.1f', $race->median('mcproxy') * 1e6),
            sprintf('%.1f', $race->median($other) * 1e6),
            $other,
            sprintf('%.2f (%.2f-%.2f)', $share, $low, $high),
            $row->target === null ? '' : sprintf('%.2f %s', $row->target, $isMet ? 'met' : 'MISSED'),
        ];
    }
    if (count($table) > 1) {
        echo "\n$title\n\n";
        printTable($table);
    }
}
echo "\nTargets missed: $missed\n";
exit($missed === 0 ? 0 : 1);
