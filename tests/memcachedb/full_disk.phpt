--TEST--
memcachedb: a server that answers NOT_STORED to every write gives a quick failure with the cause, logged once
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Fault, FaultyServer, MemcacheDbServer};

use function McProxy\Tests\{openDb, show};

require __DIR__ . '/helpers.inc';

const WRITES = '/^(set|add|replace|append|prepend) /';

$log = ErrorLog::capture();
$store = MemcacheDbServer::start();
$server = FaultyServer::before($store);
$db = openDb($server);
$full = Fault::reply("NOT_STORED\r\n");
$blamesDisk = fn () => str_contains((string) $db->lastError(), 'disk is full');
$db->set('k', 'old');

$server->always($full, WRITES);
$calls = [
    'set' => fn () => $db->set('k', 'new', 0, 60),
    'add' => fn () => $db->add('other', 'new'),
    'append' => fn () => $db->append('k', 'new'),
    'set_cache' => fn () => $db->set_cache('k', 'new'),
    'delete' => fn () => $db->delete('k'),
    'clear' => fn () => $db->clear()['complete'],
];
foreach ($calls as $name => $call) {
    $server->requests();
    show($name, $call(), $blamesDisk(), count($server->requests()));
}
echo $db->lastError(), "\n", implode("\n", $log->lines()), "\n";
show('get', $db->get('k'));

$store->client()->set('db_lock_k', '1');
show('behind a lapsed lock', $db->set('k', 'new'), $blamesDisk());

echo "-- The disk fills at each write of a call in turn\n";
$due = time() + 1000;
foreach (['set', 'replace'] as $method) {
    $outcomes = [];
    do {
        $server->heal();
        $store->client()->delete('db_lock_k');
        $server->on(WRITES, $full, PHP_INT_MAX, after: count($outcomes));
        $stored = $db->$method('k', 'new', 0, ++$due);
        $outcomes[] = $stored ? 'stored' : ($blamesDisk() ? 'full' : $db->lastError());
    } while (!$stored);
    show($method, ...$outcomes);
}

echo "-- A lock that is lost many times over is no full disk\n";
$server->heal();
$server->on('/^add db_lock_k /', $full, times: 10);
show('set', $db->set('k', 'newest'), $db->lastError(), preg_grep('/probe/', $store->keys()));
?>
--EXPECTF--
set: false true 17
add: false true 17
append: false true 17
set_cache: false true 17
delete: false true 17
clear: false true 17
127.0.0.1:%d: the server answers NOT_STORED to set, as MemcacheDB does when its disk is full
mcproxy: Key sha256:cca0a7fda516 was not stored on 127.0.0.1:%d: the server answers NOT_STORED to set, as MemcacheDB does when its disk is full
get: "old"
behind a lapsed lock: false true
-- The disk fills at each write of a call in turn
set: "full" "full" "full" "full" "full" "full" "full" "stored"
replace: "full" "full" "full" "full" "full" "full" "full" "stored"
-- A lock that is lost many times over is no full disk
set: true null []
