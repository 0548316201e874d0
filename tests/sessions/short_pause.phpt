--TEST--
A pause of 0.8 s costs a visitor neither the request nor the next
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Host, Memcached, SessionNode};

use function McProxy\Tests\show;

require __DIR__ . '/Host.inc';

ErrorLog::capture();
$server = Memcached::start();
$count = '$_SESSION["n"] = ($_SESSION["n"] ?? 0) + 1';
$hosts = [];
foreach (SessionNode::HANDLERS as $handler) {
    foreach (['start', 'write', 'touch'] as $step) {
        $host = $hosts[$handler][$step] = new Host($handler, [$server], $step);
        $host->visit($count);
        $step === 'start' || $host->open();
    }
}

$server->pause();
foreach ($hosts as $steps) {
    $steps['start']->beginVisit($count);
    $steps['write']->beginClose($count);
    $steps['touch']->beginClose();
}
usleep(800000);
$server->resume();

foreach ($hosts as $handler => $steps) {
    foreach ($steps as $step => $host) {
        $result = $host->worker->result();
        show("$handler, $step", $result, $server->client()->get(SessionNode::lock($handler, $step)), $host->visit());
    }
}
?>
--EXPECT--
memcached, start: [{"n":1},[]] null [{"n":2},[]]
memcached, write: [{"n":1},[]] null [{"n":2},[]]
memcached, touch: [{"n":1},[]] null [{"n":1},[]]
memcache, start: [{"n":1},[]] null [{"n":2},[]]
memcache, write: [{"n":1},[]] null [{"n":2},[]]
memcache, touch: [{"n":1},[]] null [{"n":1},[]]
