--TEST--
A session of over 1 MB is written if the peer can read it, and otherwise warns and leaves the old one
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session', 'memcached', 'memcache');
?>
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Host, Memcached, SessionNode, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/Host.inc';

ErrorLog::capture();
$server = Memcached::start();
$length = SessionNode::START . 'session_write_close(); return strlen($_SESSION["text"] ?? "");';
foreach (SessionNode::HANDLERS as $handler) {
    $host = new Host($handler, [$server], 'a');
    $peer = new Worker(SessionNode::theirs($handler, [$server]));
    foreach (['compressible' => 'str_repeat("x", 2000000)', 'random' => 'random_bytes(2000000)'] as $kind => $text) {
        $host->visit('$_SESSION["text"] = "old"');
        $host->open();
        $hasWarned = $host->close("\$_SESSION['text'] = $text") !== [];
        $lengths = array_map(static fn (Worker $node) => $node->run($length, ['session' => 'a']), [$host->worker, $peer]);
        show("$handler, $kind", $hasWarned, $lengths);
    }
}
?>
--EXPECT--
memcached, compressible: true [3,3]
memcached, random: true [3,3]
memcache, compressible: false [2000000,2000000]
memcache, random: true [3,3]
