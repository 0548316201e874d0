--TEST--
memcachedb: writers and sweepers keep out of each other's way
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, MemcacheDbServer};

use function McProxy\Tests\{awaitRequest, dbWorker, describe, openDb, plantDated};

require __DIR__ . '/helpers.inc';

$server = MemcacheDbServer::start();
$link = FaultyServer::before($server);
$client = $server->client();
$db = openDb($server);
$worker = dbWorker($link);
$now = time();
$client->set('db_last_timeid', (string) ($now - 100), 768);

echo "-- A write comes just after the sweeper has found the key due\n";
plantDated($server, $now - 50, 'a');
$link->on('/^get db_due_a/', Fault::late(0.3));
$worker->begin('return $db->clear();');
awaitRequest($server, '/^get db_due_a/');
$db->set('a', 'new');
$worker->result();
var_dump($db->get('a'));

echo "-- Another process is quicker to take over a lapsed lock\n";
$client->set('db_lock_b', '1');
$client->set('db_lock_db_lock_b', (string) (time() + 50));
$worker->begin('return $db->set("b", "new");');
awaitRequest($link, '/^add db_lock_db_lock_b /');
$client->set('db_lock_b', (string) (time() + 50));
$client->delete('db_lock_db_lock_b');
$link->requests();
awaitRequest($link, '/^add db_lock_b /');
var_dump($client->get('b'));
$client->delete('db_lock_b');
var_dump($worker->result());

echo "-- A second sweeper waits, within its budget\n";
$client->set('db_lock_db_last_timeid', (string) (time() + 50));
$db->clear_budget = 0.05;
echo describe($db->clear()), ": {$db->lastError()}\n";

echo "-- A lock from a mad clock\n";
$client->set('db_lock_db_last_timeid', (string) (time() + 5000));
$db->clear_budget = 20;
echo describe($db->clear()), "\n";
?>
--EXPECT--
-- A write comes just after the sweeper has found the key due
string(3) "new"
-- Another process is quicker to take over a lapsed lock
NULL
bool(true)
-- A second sweeper waits, within its budget
deleted 0, kept 0, incomplete: Another process holds the lock "db_lock_db_last_timeid"
-- A lock from a mad clock
deleted 0, kept 0, complete
