--TEST--
memcachedb: after a sweeper that dies after any request, the next finishes the job
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Fault, FaultyServer, MemcacheDbServer};

use function McProxy\Tests\{lapseLocks, listKeys, openDb, plantDated, plantOld, waitFor};

require __DIR__ . '/helpers.inc';

ErrorLog::capture();
$server = MemcacheDbServer::start();
$link = FaultyServer::before($server);
[$db, $dying] = [openDb($server), openDb($link)];
$now = time();

$requests = 0;
do {
    $server->client()->set('db_last_timeid', (string) ($now - 1500), 768);
    plantDated($server, $now - 1400, 'due', 'live');
    plantOld($server, $now - 700, 'old');
    $db->set('live', 'new');
    // An earlier victim's, so that this one may die while it takes a lock over.
    $server->client()->set('db_lock_due', '1');

    $link->heal();
    waitFor('the link', fn () => $dying->get('live'));
    $link->on('//', Fault::refuse(), after: $requests++);
    $finished = $dying->clear()['complete'];

    lapseLocks($server);
    $outcomes[json_encode($db->clear()['complete']) . ': ' . listKeys($server)] = true;
} while (!$finished);

var_dump($requests > 30);
echo implode("\n", array_keys($outcomes)), "\n";
?>
--EXPECT--
bool(true)
true: db_due_live db_last_timeid live
