--TEST--
memcachedb: a writer that dies after any request leaves the old deadline or the new
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Fault, FaultyServer, MemcacheDbServer};

use function McProxy\Tests\{awaitFiled, fileUnder, lapseLocks, openDb, waitFor};

require __DIR__ . '/helpers.inc';

ErrorLog::capture();
$server = MemcacheDbServer::start();
$link = FaultyServer::before($server);
[$db, $dying] = [openDb($server), openDb($link)];

// The new write has the old one's deadline, so that it is only told from it by its bytes.
foreach (['brief' => time() + 2, 'live' => time() + 1000] as $kind => $due) {
    foreach (['set', 'replace', 'append'] as $method) {
        foreach (range(0, 8) as $requests) {
            $key = "$kind-$method-$requests";
            fileUnder($server, time() - 10, $key);
            $db->set($key, 'old', 0, $due);

            $link->heal();
            waitFor('the link', fn () => $dying->get('k') === false && $dying->lastError() === null);
            $link->on('//', Fault::refuse(), after: $requests);
            $finished[$kind][] = $dying->$method($key, 'new', 0, $due);
        }
    }
}
echo 'Some writes finished and some did not: ', json_encode(count(array_unique($finished['live'])) === 2), "\n";

lapseLocks($server);
awaitFiled($server);
$db->clear();
echo count(preg_grep('/^live/', $server->keys())), " of 27 live values are left\n";
echo 'Left of the others: ', json_encode(array_values(preg_grep('/brief|lock/', $server->keys()))), "\n";
?>
--EXPECT--
Some writes finished and some did not: true
27 of 27 live values are left
Left of the others: []
