--TEST--
Only a logout or another request's changes stop a write, and then it warns
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{Client, Host, Memcached, SessionNode};

use function McProxy\Tests\show;

require __DIR__ . '/Host.inc';

$poll = static fn (string $code) => static fn (Host $other) => $other->visit($code);
$events = [
    'a flush' => static fn (Client $client) => $client->request("flush_all\r\n"),
    'an eviction' => static fn (Client $client, string $item) => $client->delete($item),
    'an expiry' => static fn (Client $client, string $item) => $client->request("touch $item -1\r\n"),
];
$intruders = [
    'nobody' => static fn () => null,
    'a poll' => $poll(''),
    'a poll that gives up' => $poll('session_abort()'),
    'a write of the same bytes' => $poll(''),
    'a change' => $poll('$_SESSION["user"] = "bob"'),
    'a logout' => $poll('session_destroy()'),
    'a new id' => $poll('session_regenerate_id(true)'),
    'a logout and a poll' => static fn (Host $other) => [$other->visit('session_destroy()'), $other->visit()],
];
$change = '$_SESSION["user"] = "late"';

$late = [];
foreach (SessionNode::HANDLERS as $handler) {
    $server = Memcached::start();
    $client = $server->client();
    $host = new Host($handler, [$server], 'quick');
    foreach ($events as $name => $event) {
        foreach (['at once' => 0, 'later' => 300000] as $when => $pause) {
            $host->visit('$_SESSION["user"] = "ann"');
            $host->open();
            $event($client, SessionNode::item($handler, 'quick'));
            show("$handler, $name, $when", $host->close("usleep($pause); $change"), $host->visit());
        }
    }
    $host->visit('session_destroy()');
    show('a login under a destroyed id', $host->visit('$_SESSION["user"] = "cy"'), $host->visit($change), $host->visit());

    foreach ($intruders as $name => $intrude) {
        $slow = new Host($handler, [$server], $session = 'slow' . count($late));
        $ini = $name === 'a write of the same bytes' ? ['session.lazy_write' => 0] : [];
        $other = new Host($handler, [$server], $session, $ini);
        $slow->visit('$_SESSION["user"] = "ann"');
        $slow->open();
        $client->delete(SessionNode::lock($handler, $session));
        $intrude($other);
        $late["$handler, the lock lapses, $name"] = [$slow, $other];
    }
}

// Only a request of some age asks whether it still has its lock.
usleep(300000);
foreach ($late as $name => [$slow, $other]) {
    show($name, $slow->close($change) !== [], $other->visit());
}
?>
--EXPECT--
memcached, a flush, at once: [] [{"user":"late"},[]]
memcached, a flush, later: [] [{"user":"late"},[]]
memcached, an eviction, at once: [] [{"user":"late"},[]]
memcached, an eviction, later: [] [{"user":"late"},[]]
memcached, an expiry, at once: [] [{"user":"late"},[]]
memcached, an expiry, later: [] [{"user":"late"},[]]
a login under a destroyed id: [[],[]] [{"user":"cy"},[]] [{"user":"late"},[]]
memcache, a flush, at once: [] [{"user":"late"},[]]
memcache, a flush, later: [] [{"user":"late"},[]]
memcache, an eviction, at once: [] [{"user":"late"},[]]
memcache, an eviction, later: [] [{"user":"late"},[]]
memcache, an expiry, at once: [] [{"user":"late"},[]]
memcache, an expiry, later: [] [{"user":"late"},[]]
a login under a destroyed id: [[],[]] [{"user":"cy"},[]] [{"user":"late"},[]]
memcached, the lock lapses, nobody: false [{"user":"late"},[]]
memcached, the lock lapses, a poll: false [{"user":"late"},[]]
memcached, the lock lapses, a poll that gives up: false [{"user":"late"},[]]
memcached, the lock lapses, a write of the same bytes: false [{"user":"late"},[]]
memcached, the lock lapses, a change: true [{"user":"bob"},[]]
memcached, the lock lapses, a logout: true [[],[]]
memcached, the lock lapses, a new id: true [[],[]]
memcached, the lock lapses, a logout and a poll: true [[],[]]
memcache, the lock lapses, nobody: false [{"user":"late"},[]]
memcache, the lock lapses, a poll: false [{"user":"late"},[]]
memcache, the lock lapses, a poll that gives up: false [{"user":"late"},[]]
memcache, the lock lapses, a write of the same bytes: false [{"user":"late"},[]]
memcache, the lock lapses, a change: true [{"user":"bob"},[]]
memcache, the lock lapses, a logout: true [[],[]]
memcache, the lock lapses, a new id: true [[],[]]
memcache, the lock lapses, a logout and a poll: true [[],[]]
