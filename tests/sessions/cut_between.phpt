--TEST--
A session moves only where the peer moves it, and what happened elsewhere wins when its server returns
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{ErrorLog, FaultyServer, Host, Memcached, SessionNode};

use function McProxy\Tests\show;

require __DIR__ . '/Host.inc';

ErrorLog::capture();
$setups = [
    'memcached' => ['memcached', []],
    'memcached, failover' => ['memcached', ['memcached.sess_remove_failed_servers' => 1]],
    'memcached, a replica' => ['memcached', ['memcached.sess_number_of_replicas' => 1]],
    'memcache' => ['memcache', []],
    'memcache, one copy' => ['memcache', ['memcache.session_redundancy' => 1]],
    'memcache, no failover' => ['memcache', ['memcache.session_redundancy' => 1, 'memcache.allow_failover' => 0]],
];
$servers = [$cut = FaultyServer::before(Memcached::start()), Memcached::start()];
$ids = [];
foreach (SessionNode::HANDLERS as $handler) {
    $ids[$handler] = Host::idsOnFirst($handler, $servers, 6);
}
$cases = [];
foreach ($setups as $name => [$handler, $ini]) {
    foreach (['a write' => '$_SESSION["user"] = "bob"', 'a logout' => '$started && session_destroy()'] as $what => $code) {
        $host = new Host($handler, $servers, $session = array_pop($ids[$handler]), $ini);
        $host->visit('$_SESSION["user"] = "ann"');
        $cases["$name, $what"] = [$host, new Host($handler, $servers, $session, $ini), $code, $handler];
    }
}

$cut->refuse();
$during = array_map(static fn (array $case) => $case[0]->visit($case[2]), $cases);
$cut->heal();
$cut->client()->disconnect();

// The host that saw the cut does nothing more, so the other has only the servers to go by.
foreach ($cases as $name => [, $other, , $handler]) {
    [$read, $warnings] = $during[$name];
    $after = $other->visit();
    $firstCopy = $cut->client()->get(SessionNode::item($handler, $other->session));
    show($name, $read, $warnings !== [], $after, (string) $firstCopy?->bytes);
}
?>
--EXPECT--
memcached, a write: false true [{"user":"ann"},[]] "user|s:3:\"ann\";"
memcached, a logout: false true [{"user":"ann"},[]] "user|s:3:\"ann\";"
memcached, failover, a write: [] false [{"user":"bob"},[]] "user|s:3:\"bob\";"
memcached, failover, a logout: [] false [[],[]] ""
memcached, a replica, a write: {"user":"ann"} false [{"user":"bob"},[]] "user|s:3:\"bob\";"
memcached, a replica, a logout: {"user":"ann"} false [[],[]] ""
memcache, a write: {"user":"ann"} false [{"user":"bob"},[]] "user|s:3:\"bob\";"
memcache, a logout: {"user":"ann"} false [[],[]] ""
memcache, one copy, a write: [] false [{"user":"bob"},[]] "user|s:3:\"bob\";"
memcache, one copy, a logout: [] false [[],[]] ""
memcache, no failover, a write: false true [{"user":"ann"},[]] "user|s:3:\"ann\";"
memcache, no failover, a logout: false true [{"user":"ann"},[]] "user|s:3:\"ann\";"
