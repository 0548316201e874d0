--TEST--
memcachedb: a process that stalls until its lock runs out does not act on what it had read
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, MemcacheDbServer};

use function McProxy\Tests\{awaitRequest, dbWorker, describe, lapseLocks, openDb, plantDated, plantOld};

require __DIR__ . '/helpers.inc';

/** A lock is good for two seconds. */
const STALL = 2.1;

$server = MemcacheDbServer::start();
$link = FaultyServer::before($server);
$client = $server->client();
$db = openDb($server);
[$writer, $inKey, $betweenKeys] = [dbWorker($link), dbWorker($link), dbWorker($server)];
$now = time();
$client->set('db_last_timeid', (string) ($now - 100), 768);

// A sweeper stalls between two keys, having read the entries of both.
plantOld($server, $now - 90, 'first', 'second');
$betweenKeys->begin(<<<'PHP'
    $db->debug = true;
    ob_start(fn (string $line) => str_contains($line, 'deleted first') ? checkpoint() : '', 1);
    return $db->clear(0, $end);
    PHP, ['end' => $now - 80])->result();
lapseLocks($server);

// Another stalls when it has found a key due, and a writer just before it stores.
plantDated($server, $now - 50, 'swept');
$link->on('/^(get db_due_swept|append db_due_written)/', Fault::late(STALL), 2);
$inKey->begin('return [$db->clear($start), $db->lastError()];', ['start' => $now - 60]);
awaitRequest($server, '/^get db_due_swept/');
$writer->begin('return [$db->set("written", "stalled"), $db->lastError()];');
awaitRequest($server, '/^append db_due_written/');

// Meanwhile others take their locks over.
lapseLocks($server);
$db->set(['swept' => 'new', 'written' => 'new']);
$db->clear();
$client->set('second', 'new');

[$report, $error] = $inKey->result();
echo describe($report), ": $error\n", json_encode($writer->result()), "\n";
echo describe($betweenKeys->proceed('')->result()), "\n";
echo json_encode($db->get(['swept', 'written', 'second'])), "\n";
var_dump($db->get('db_last_timeid') >= $now);
?>
--EXPECT--
deleted 0, kept 0, incomplete: The lock "db_lock_swept" ran out before the work was done
[false,"The lock \"db_lock_written\" ran out before the work was done"]
deleted 1, kept 0, complete
{"swept":"new","written":"new","second":"new"}
bool(true)
