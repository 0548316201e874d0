--TEST--
With a password in the path a failure is still false, and its warning masks the path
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

$log = ErrorLog::capture();
$server = Memcached::withSasl('shop', 'correct-horse');
$ini = ['session.save_path' => "memcached://shop:correct-horse@{$server->address()}", 'mcproxy.login' => 'sasl'];
$impatient = ['memcached.sess_lock_retries' => 1, 'memcache.lock_timeout' => 1];
$tell = static fn (string $name, mixed $result, array $warnings) => show(
    $name,
    $result,
    preg_grep('/\*\*\*/', $warnings) !== [],
    preg_grep('/horse/', $warnings),
);

$hosts = [];
foreach (SessionNode::HANDLERS as $handler) {
    foreach (['write', 'destroy'] as $session) {
        $hosts[$handler][] = $host = new Host($handler, [], $session, $ini);
        $host->visit('$_SESSION["user"] = "ann"');
        show("$handler logs in", $host->open());
    }
    $tell('a busy lock', ...(new Host($handler, [], 'write', $ini + $impatient))->visit());
}

$server->stop();
foreach ($hosts as $handler => [$writer, $destroyer]) {
    $warnings = $writer->close('$_SESSION["user"] = "bob"');
    $tell("$handler, a write", preg_grep('/^Failed to write/', $warnings) !== [], $warnings);
    show('a logout', $destroyer->worker->run('return [session_destroy(), $warnings !== [], preg_grep("/horse/", $warnings)];'));
    $tell('a read', ...$writer->visit());
}
show('in the log', preg_grep('/horse/', $log->lines()));
?>
--EXPECT--
memcached logs in: {"user":"ann"}
memcached logs in: {"user":"ann"}
a busy lock: false true []
memcache logs in: {"user":"ann"}
memcache logs in: {"user":"ann"}
a busy lock: false true []
memcached, a write: true true []
a logout: [false,true,[]]
a read: false true []
memcache, a write: true true []
a logout: [false,true,[]]
a read: false true []
in the log: []
