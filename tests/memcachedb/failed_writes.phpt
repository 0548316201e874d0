--TEST--
memcachedb: a write that fails at any step says so, and stores nothing that no sweep would find
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Fault, FaultyServer, MemcacheDbServer};

use function McProxy\Tests\{describe, openDb, plantDated, waitFor};

use const McProxy\Tests\PAST;

require __DIR__ . '/helpers.inc';

ErrorLog::capture();
$store = MemcacheDbServer::start();
$server = FaultyServer::before($store);
$db = openDb($server);
$refusal = Fault::reply("SERVER_ERROR out of memory storing object\r\n");
$due = time() + 1000;

foreach (['add db_lock_k', 'incr db_\d+', 'add db_\d+', 'set db_\d+_\d+', 'append db_due_k', 'set k'] as $request) {
    waitFor('the server', fn () => $db->set('k', 'old'));
    $server->on("/^$request /", $refusal);
    echo "$request: ", json_encode([$db->set('k', 'new', 0, ++$due), $db->lastError() !== null, $store->client()->get('k')->bytes]), "\n";
    $store->client()->delete('db_lock_k');
}

echo "-- If only the last step fails, the deadline of the latest attempt holds\n";
$server->on('/^set k /', $refusal)->on('/^set db_due_k /', $refusal);
echo json_encode([$db->set('k', 'twice', 0, PAST), $db->set('k', 'twice'), $db->get('k')]), "\n";

echo "-- A record that cannot be read is no licence to serve or to delete\n";
$then = time() - 10;
plantDated($store, $then, 'p');
$db->set('p', 'live');
$server->always(Fault::reply("SERVER_ERROR busy\r\n"), '/^get .*db_due_p/');
echo json_encode([$db->get('p'), $db->lastError() !== null]), "\n";
$report = $db->clear($then - 5);
echo describe($report), ', ', json_encode([$report['end'] < $then, $db->lastError() !== null, $store->client()->get('p')->bytes]), "\n";
?>
--EXPECT--
add db_lock_k: [false,true,"old"]
incr db_\d+: [false,true,"old"]
add db_\d+: [false,true,"old"]
set db_\d+_\d+: [false,true,"old"]
append db_due_k: [false,true,"old"]
set k: [false,true,"old"]
-- If only the last step fails, the deadline of the latest attempt holds
[false,false,"twice"]
-- A record that cannot be read is no licence to serve or to delete
[false,true]
deleted 0, kept 0, incomplete, [true,true,"live"]
