--TEST--
With default settings, requests wait for a slow one, and for a lock that lapses
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{Host, Memcached, SessionNode};

use function McProxy\Tests\show;

require __DIR__ . '/Host.inc';

$server = Memcached::start();
$count = '$_SESSION["n"] = ($_SESSION["n"] ?? 0) + 1';
$holders = $hosts = $waiters = [];
foreach (SessionNode::HANDLERS as $handler) {
    $holders[$handler] = new Host($handler, [$server], 'busy');
    foreach (['left', 'busy', 'busy', 'busy'] as $session) {
        $hosts[$handler][] = new Host($handler, [$server], $session);
    }
}
// All have started by now, since under a checker that could take longer than a lock lasts.
foreach ($holders as $handler => $holder) {
    $holder->open();
    $server->client()->set(SessionNode::lock($handler, 'left'), '1', ttl: 2);
    $waiters[$handler] = array_map(static fn (Host $host) => $host->beginVisit($count), $hosts[$handler]);
}
usleep(1200000);
foreach ($holders as $handler => $holder) {
    $warnings = $holder->close($count);
    $results = array_map(static fn ($waiter) => $waiter->result(), $waiters[$handler]);
    show("$handler, behind a lock that lapses", array_shift($results));
    sort($results);
    show('behind a slow request', $warnings, $results, $holder->visit());
}
?>
--EXPECT--
memcached, behind a lock that lapses: [[],[]]
behind a slow request: [] [[{"n":1},[]],[{"n":2},[]],[{"n":3},[]]] [{"n":4},[]]
memcache, behind a lock that lapses: [[],[]]
behind a slow request: [] [[{"n":1},[]],[{"n":2},[]],[{"n":3},[]]] [{"n":4},[]]
