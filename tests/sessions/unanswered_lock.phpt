--TEST--
A lock whose taking or freeing got no answer keeps nobody out once the server answers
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
$paused = Memcached::start();
$proxy = static fn () => FaultyServer::before(Memcached::start());
[$mute, $deaf, $refusing, $slow] = [$proxy(), $proxy(), $proxy(), $proxy()];
// Each has its server, and the code that ends a request which is under way when the fault begins.
$faults = [
    'a long pause at the start' => [$paused, null],
    'a long pause at the end' => [$paused, ''],
    'a lost reply to the lock' => [$mute, null],
    'a lost unlock' => [$deaf, ''],
    'a refused unlock' => [$refusing, ''],
    'back-off at the end' => [$slow, "(new McProxy\Cache('{$slow->address()}'))->get('cached')"],
];
// No lock lapses while the test runs.
$ini = ['memcache.lock_timeout' => 600];

$cases = [];
foreach (SessionNode::HANDLERS as $handler) {
    foreach ($faults as $fault => [$server, $ending]) {
        foreach (['this host', 'another'] as $who) {
            $host = new Host($handler, [$server], $session = 'visitor' . count($cases), $ini);
            $next = $who === 'another' ? new Host($handler, [$server], $session, $ini) : $host;
            $host->visit('$_SESSION["user"] = "ann"');
            $ending === null || $host->open();
            $cases["$handler, $fault, $who"] = [$host, $next, $ending];
        }
    }
}

$paused->pause();
$mute->always(Fault::dropReply(thenHang: true), '/^add /');
$deaf->always(Fault::hang(), '/^(delete|cas) \S*lock/');
$refusing->refuse();
$slow->always(Fault::hang(), '/ cached/');
foreach ($cases as [$host, , $ending]) {
    $ending === null ? $host->beginVisit() : $host->beginClose($ending);
}
$reads = array_map(static fn (array $case) => $case[0]->worker->result()[0], $cases);
show('read as empty', array_keys($reads, [], true));
$paused->resume();
array_map(static fn (FaultyServer $server) => $server->heal(), [$mute, $deaf, $refusing, $slow]);

// Another host depends on this one, which goes on serving other visitors.
$serveOthers = static function () use ($cases): void {
    foreach ($cases as [$host, $next]) {
        $host === $next || $host->visit(session: "beside$host->session");
    }
    usleep(50000);
};
array_map(static fn (array $case) => $case[1]->beginVisit(), $cases);
foreach ($cases as $name => [, $next]) {
    waitFor($name, static fn () => $next->worker->hasResult() || $serveOthers());
    show($name, ...$next->worker->result());
}
?>
--EXPECT--
read as empty: []
memcached, a long pause at the start, this host: {"user":"ann"} []
memcached, a long pause at the start, another: {"user":"ann"} []
memcached, a long pause at the end, this host: {"user":"ann"} []
memcached, a long pause at the end, another: {"user":"ann"} []
memcached, a lost reply to the lock, this host: {"user":"ann"} []
memcached, a lost reply to the lock, another: {"user":"ann"} []
memcached, a lost unlock, this host: {"user":"ann"} []
memcached, a lost unlock, another: {"user":"ann"} []
memcached, a refused unlock, this host: {"user":"ann"} []
memcached, a refused unlock, another: {"user":"ann"} []
memcached, back-off at the end, this host: {"user":"ann"} []
memcached, back-off at the end, another: {"user":"ann"} []
memcache, a long pause at the start, this host: {"user":"ann"} []
memcache, a long pause at the start, another: {"user":"ann"} []
memcache, a long pause at the end, this host: {"user":"ann"} []
memcache, a long pause at the end, another: {"user":"ann"} []
memcache, a lost reply to the lock, this host: {"user":"ann"} []
memcache, a lost reply to the lock, another: {"user":"ann"} []
memcache, a lost unlock, this host: {"user":"ann"} []
memcache, a lost unlock, another: {"user":"ann"} []
memcache, a refused unlock, this host: {"user":"ann"} []
memcache, a refused unlock, another: {"user":"ann"} []
memcache, back-off at the end, this host: {"user":"ann"} []
memcache, back-off at the end, another: {"user":"ann"} []
