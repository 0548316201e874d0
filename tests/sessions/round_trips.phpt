--TEST--
A request's session takes two round trips, in strict mode and with lazy writes too
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{Memcached, Relay, SessionNode, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
$relay = Relay::before($server);
foreach (SessionNode::HANDLERS as $handler) {
    $node = new Worker(SessionNode::ours($handler, [$relay], ['session.use_strict_mode' => 1]));
    $visit = static fn (string $session, string $code) => $node->run(
        SessionNode::START . "$code; \$id = session_id(); session_write_close(); return \$id;",
        compact('session'),
    );
    $id = $visit('unknown', '$_SESSION["a"] = 1');
    $item = SessionNode::item($handler, $id);
    show("$handler: an unknown id is replaced", $id !== 'unknown', $server->client()->keys() === [$item]);

    // A request that a busy machine holds up asks once more whether it has its lock.
    $fewest = static fn (string $code) => min(array_map(
        static fn () => $relay->tripsOf(static fn () => $visit($id, $code)),
        range(1, 5),
    ));
    show('a write', $fewest('$_SESSION["a"]++'), $server->client()->get($item)->bytes);
    $server->client()->request("touch $item 100\r\n");
    show('no change', $fewest(''), $server->client()->inspect($item)->ttl > 1000);
    show('given up', $fewest('$_SESSION["a"] = 0; session_abort()'), $server->client()->get($item)->bytes);

    $visit($id, '$_SESSION["large"] = random_bytes(100000)');
    $server->client()->request("touch $item 100\r\n");
    $cas = $server->client()->inspect($item)->cas;
    $visit($id, 'session_reset(); session_create_id()');
    $after = $server->client()->inspect($item);
    show('a large one is touched', $after->cas === $cas, $after->ttl > 1000);

    $new = $visit($id, 'session_regenerate_id(true)');
    $holds = static fn (string ...$keys) => array_diff($server->client()->keys(), $keys) === []
        && count($server->client()->keys()) === count($keys);
    show('a new id', $holds(SessionNode::tombstone($handler, $id), SessionNode::item($handler, $new)));
    $visit($new, 'session_destroy()');
    $tombstones = [SessionNode::tombstone($handler, $id), SessionNode::tombstone($handler, $new)];
    show('destroyed', $holds(...$tombstones), $node->run('return $warnings;'));
    array_map($server->client()->delete(...), $tombstones);
}
?>
--EXPECT--
memcached: an unknown id is replaced: true true
a write: 2 "a|i:6;"
no change: 2 true
given up: 2 "a|i:6;"
a large one is touched: true true
a new id: true
destroyed: true []
memcache: an unknown id is replaced: true true
a write: 2 "a|i:6;"
no change: 2 true
given up: 2 "a|i:6;"
a large one is touched: true true
a new id: true
destroyed: true []
