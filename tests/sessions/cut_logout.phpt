--TEST--
A logout lasts though its server is cut off in the middle of the request
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Fault, FaultyServer, Host, Memcached, SessionNode};

use function McProxy\Tests\{show, waitFor};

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
$cuts = $cases = [];
foreach (['refused', 'silent'] as $kind) {
    $servers = [$cuts[$kind] = FaultyServer::before(Memcached::start()), Memcached::start()];
    $ids = [];
    foreach (SessionNode::HANDLERS as $handler) {
        $ids[$handler] = Host::idsOnFirst($handler, $servers, 6);
    }
    foreach ($setups as $name => [$handler, $ini]) {
        [$session, $neighbour] = array_splice($ids[$handler], 0, 2);
        [$host, $other] = [new Host($handler, $servers, $session, $ini), new Host($handler, $servers, $session, $ini)];
        $host->visit('$_SESSION["user"] = "ann"');
        $host->open();
        $isGone = static fn () => !$servers[0]->client()->get(SessionNode::item($handler, $session));
        $cases["$kind, $name"] = [$host, $other, $neighbour, $isGone];
    }
}

$cuts['refused']->refuse();
$cuts['silent']->always(Fault::hang());
array_map(static fn (array $case) => $case[0]->worker->begin('return [session_destroy(), $warnings !== []];'), $cases);
$outcomes = array_map(static fn (array $case) => $case[0]->worker->result(), $cases);
foreach ($cuts as $cut) {
    $cut->heal();
    $cut->client()->disconnect();
}

$serveOthers = static function () use ($cases): void {
    array_map(static fn (array $case) => $case[0]->visit(session: $case[2]), $cases);
    usleep(50000);
};
foreach ($cases as $name => [, $other, , $isGone]) {
    [$isDestroyed, $hasWarned] = $outcomes[$name];
    $isDestroyed || waitFor("$name to be removed", static fn () => $isGone() || $serveOthers());
    $other->beginVisit();
    waitFor($name, static fn () => $other->worker->hasResult() || $serveOthers());
    show($name, $isDestroyed, $isDestroyed || $hasWarned, $other->worker->result());
}
?>
--EXPECTF--
refused, memcached: false true [[],[]]
refused, memcached, failover: true true [[],[]]
refused, memcached, a replica: true true [[],[]]
refused, memcache: true true [[],[]]
refused, memcache, one copy: true true [[],[]]
refused, memcache, no failover: false true [[],[]]
silent, memcached: false true [[],[]]
silent, memcached, failover: %s true [[],[]]
silent, memcached, a replica: true true [[],[]]
silent, memcache: true true [[],[]]
silent, memcache, one copy: %s true [[],[]]
silent, memcache, no failover: false true [[],[]]
