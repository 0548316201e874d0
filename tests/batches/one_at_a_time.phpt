--TEST--
On libmemcached the writes of a batch go one at a time, and each is sent once
--INI--
mcproxy.transport=libmemcached
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/batches.inc';

ErrorLog::capture();
$keys = keys('key', 10);
$server = FaultyServer::before(Memcached::start());
$relay = Relay::before($server);
ini_set('mcproxy.servers', $relay->clearAddress());

$calls = [
    'set' => fn () => MC::set(values($keys)),
    'delete' => fn () => MC::delete($keys),
];
foreach ($calls as $verb => $call) {
    show($verb, $call(), count(preg_grep("/^$verb key:\\d+( |$)/", $server->requests())), $relay->trips() >= count($keys));
}

// The rest of a batch would each wait as long.
$server->on('/^set key:4 /', Fault::hang());
ini_set('mcproxy.timeout', getenv('MCPROXY_CHECKER') ? '2' : '0.5');
show('a timeout ends the batch', MC::set(values($keys)), cause(), count(preg_grep('/^set /', $server->requests())));
?>
--EXPECT--
set: true 10 true
delete: true 10 true
a timeout ends the batch: false "timed out" 4
