--TEST--
A session that an earlier release stored opens, and can be changed and destroyed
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
foreach (SessionNode::HANDLERS as $handler) {
    $host = new Host($handler, [$server], 'old', ['session.use_strict_mode' => 1]);
    $item = SessionNode::item($handler, 'old');
    foreach (['a poll' => '', 'a change' => '$_SESSION["user"] = "bob"', 'a logout' => 'session_destroy()'] as $name => $code) {
        $server->client()->set($item, 'user|s:3:"ann";', flags: 0, ttl: 100);
        $result = $host->visit($code);
        $after = $server->client()->inspect($item);
        show("$handler, $name", $result, $after?->bytes, $after?->ttl > 1000);
    }
}
?>
--EXPECT--
memcached, a poll: [{"user":"ann"},[]] "user|s:3:\"ann\";" true
memcached, a change: [{"user":"ann"},[]] "user|s:3:\"bob\";" true
memcached, a logout: [{"user":"ann"},[]] null false
memcache, a poll: [{"user":"ann"},[]] "user|s:3:\"ann\";" true
memcache, a change: [{"user":"ann"},[]] "user|s:3:\"bob\";" true
memcache, a logout: [{"user":"ann"},[]] null false
