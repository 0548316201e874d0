--TEST--
Every server has its writes before a batch waits for any of them
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/batches.inc';

batchWritesTogether();
ErrorLog::capture();
$keys = keys('key', 100);
$calls = [
    'set' => 'MC::set(McProxy\Tests\values($keys));',
    'delete' => 'MC::set(McProxy\Tests\values($keys)); MC::delete($keys);',
    'add' => REMEMBER,
    'cas' => REMEMBER,
];
foreach ($calls as $verb => $code) {
    $servers = array_map(fn () => FaultyServer::before(Memcached::start())->on("/^$verb /", Fault::hang()), [1, 2]);
    $servers[0]->use($servers[1]);
    $worker = batchWorkers(1)->begin($code, ['keys' => $keys])->all[0];

    foreach ($servers as $server) {
        $seen = '';
        waitFor("$verb, and what follows it", function () use ($server, $verb, &$seen) {
            $seen .= implode(array_map(fn (string $line) => "$line\n", $server->requests()));
            return preg_match("/^$verb .*\n$verb /m", $seen);
        });
    }
    show("$verb is at both, and still unanswered", !$worker->hasResult());
    array_map(fn (FaultyServer $server) => $server->refuse(), $servers);
    $worker->result();
}

$relays = array_map(fn () => Relay::before(Memcached::start()), [1, 2, 3]);
$relays[0]->use($relays[1], $relays[2]);
$trips = fn () => max(array_map(fn (Relay $relay) => $relay->trips(), $relays));
show('rememberMulti', MC::rememberMulti($keys, 600, values(...)) === values($keys), atMost(4, $trips()));
show('set', MC::set(values($keys)), atMost(3, $trips()));
show('delete', MC::delete($keys), atMost(3, $trips()));
?>
--EXPECT--
set is at both, and still unanswered: true
delete is at both, and still unanswered: true
add is at both, and still unanswered: true
cas is at both, and still unanswered: true
rememberMulti: true "at most 4"
set: true "at most 3"
delete: true "at most 3"
