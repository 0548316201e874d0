--TEST--
A server that answers in spite of noreply gives right results, and is sent no more of it
--INI--
mcproxy.transport=libmemcached
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/batches.inc';

$log = ErrorLog::capture();
$keys = keys('key', 10);
$quiet = fn (ScriptedServer $server) => count(preg_grep('/ noreply/', $server->requests()));

$firstCalls = [
    'set' => fn () => MC::set(values($keys)) && MC::getMulti($keys) === values($keys),
    'delete' => function (MemcacheDbServer $server) use ($keys) {
        plantStale($server, $keys);
        return MC::delete($keys) && $server->keys() === [];
    },
];
foreach ($firstCalls as $name => $call) {
    $server = MemcacheDbServer::start()->use();
    show("first $name", $call($server), MC::lastError(), $quiet($server) > 0);
    show('afterwards', MC::set(array_flip($keys)), MC::getMulti($keys) === array_flip($keys), MC::delete($keys));
    show('noreply', $quiet($server));
}

// MemcacheDB has no gets, so leases need another server that answers.
$server = FaultyServer::before(Memcached::start())->always(Fault::reply("ERROR\r\n"), '/ noreply/');
$server->use();
$answer = MC::rememberMulti($keys, 600, values(...));
show('rememberMulti', $answer === values($keys), MC::lastError(), $quiet($server) > 0);
show('afterwards', MC::getMulti($keys) === values($keys), MC::delete($keys));
show('noreply', $quiet($server));

$server = MemcacheDbServer::start();
$db = new \memcachedb();
$db->connect($server->host, $server->port);
show('memcachedb', $db->set(values($keys)), $db->get($keys) === values($keys), $db->delete($keys), $db->get($keys));
show('noreply', $quiet($server));
show('log', $log->lines());
?>
--EXPECT--
first set: true null true
afterwards: true true true
noreply: 0
first delete: true null false
afterwards: true true true
noreply: 0
rememberMulti: true null true
afterwards: true true
noreply: 0
memcachedb: true true true []
noreply: 0
log: []
