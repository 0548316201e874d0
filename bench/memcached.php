<?php

/** McProxy\Memcached and the session handlers against the extensions that they stand in for. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Certificate, Memcached, Relay, SessionNode, Worker, Workers};

use function McProxy\Tests\now;

require __DIR__ . '/support/bootstrap.inc';

const VISIT = SessionNode::START . '$count = $_SESSION["count"] ?? 0; usleep($pause);
    $_SESSION["count"] = $count + 1; session_write_close(); return $started;';

/** @return list<list<string>> */
function sessionRows(Memcached $server): array
{
    $relay = Relay::before($server);
    $rows = [['Handler', 'Round trips', '8 requests of 20 ms, ms', 'Failed']];
    foreach (SessionNode::HANDLERS as $handler) {
        foreach (['ours' => 'mcproxy', 'theirs' => 'its own'] as $whose => $label) {
            $ini = ['memcached.sess_lock_retries' => 5];
            $one = new Worker(SessionNode::$whose($handler, [$relay], $ini));
            $visit = static fn () => $one->run(VISIT, ['session' => "one$whose", 'pause' => 0]);
            $visit();
            $trips = $relay->tripsOf($visit);

            $eight = new Workers(8, SessionNode::$whose($handler, [$server], $ini));
            $start = now();
            $started = $eight->run(VISIT, ['session' => "eight$whose", 'pause' => 20000]);
            $milliseconds = sprintf('%.0f', (now() - $start) * 1000);
            $rows[] = ["$handler, $label", "$trips", $milliseconds, (string) count(array_keys($started, false))];
        }
    }
    return $rows;
}

$server = Memcached::start('-t', '1');
printTable(sessionRows($server));

shareOneCpu();
$worker = new Worker(phpWithAllClients());
$worker->run('require $bootstrap;', ['bootstrap' => __DIR__ . '/support/bootstrap.inc']);
$race = 'ini_set("mcproxy.transport", $transport); ini_set("mcproxy.tls_ca", $authority);
    return McProxy\Bench\Race::ofCalls(McProxy\Bench\DropIn::calls($work, $port, ...$ours));';
$certificate = new Certificate('127.0.0.1');
$secure = $certificate->serve('-t', '1');
$server->restart();
$ways = [
    'libmemcached' => ['libmemcached', ['127.0.0.1', $server->port]],
    'direct' => ['direct', ['127.0.0.1', $server->port]],
    'TLS' => ['direct', ['tls://127.0.0.1', $secure->port]],
];

echo "\nMcProxy\\Memcached's time as a share of php-memcached's: the median round, and the quartiles.\n\n";
$rows = [['Work', ...array_keys($ways)]];
foreach (DropIn::WORKS as $work) {
    $row = [$work];
    foreach ($ways as [$transport, $ours]) {
        $variables = compact('work', 'transport', 'ours');
        $variables += ['port' => $server->port, 'authority' => $certificate->file];
        $ratio = $worker->run($race, $variables)->ratio('Memcached');
        $row[] = sprintf('%.2f (%.2f-%.2f)', $ratio[1], $ratio[0], $ratio[2]);
    }
    $rows[] = $row;
}
$worker->run('ini_restore("mcproxy.transport");');
printTable($rows);

$ratio = $worker->run('return McProxy\Bench\Race::ofCalls(McProxy\Bench\DropIn::hits($port), 301);', [
    'port' => $server->port,
])->ratio('unguarded');
printf("\nA hit with guard_misses on, against off: %.3f (%.3f-%.3f)\n", $ratio[1], $ratio[0], $ratio[2]);
