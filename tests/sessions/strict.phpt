--TEST--
In strict mode a new visitor keeps the first id, however the request ends, and a destroyed id is refused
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
$endings = [
    'read_and_close' => 'session_start(["read_and_close" => true]);',
    'session_abort' => 'session_start(); session_abort();',
    'nothing stored' => 'session_start(); session_write_close();',
    'a new id, given up' => 'session_start(); session_regenerate_id(true); session_abort();',
];
foreach (SessionNode::HANDLERS as $handler) {
    $server = Memcached::start();
    $host = new Host($handler, [$server], '', ['session.use_strict_mode' => 1]);
    $idAfter = static fn (string $code, string $id) => $host->worker->run("session_id('$id'); $code return session_id();");
    foreach ($endings as $name => $code) {
        $id = $idAfter($code, '');
        show("$handler, $name", strlen($id) > 20, $idAfter($endings['read_and_close'], $id) === $id);
    }

    $idAfter('session_start(); session_destroy();', $id);
    $host->session = $idAfter($endings['read_and_close'], $id);
    show('a destroyed id is replaced', $host->session !== $id);

    $server->stop();
    show('a failed read', $host->open());
}

// The other server has never had this session, which does not show that there is none.
$servers = [$silent = Memcached::start(), Memcached::start()];
[$session] = Host::idsOnFirst('memcache', $servers, 1);
$silent->client()->set($session, 'user|s:3:"ann";');
$host = new Host('memcache', $servers, $session, ['session.use_strict_mode' => 1, 'memcache.session_redundancy' => 1]);
$silent->pause();
$read = $host->open();
$silent->resume();
show('a read that timed out', $read, $host->visit());
?>
--EXPECT--
memcached, read_and_close: true true
memcached, session_abort: true true
memcached, nothing stored: true true
memcached, a new id, given up: true true
a destroyed id is replaced: true
a failed read: false
memcache, read_and_close: true true
memcache, session_abort: true true
memcache, nothing stored: true true
memcache, a new id, given up: true true
a destroyed id is replaced: true
a failed read: false
a read that timed out: false [{"user":"ann"},[]]
