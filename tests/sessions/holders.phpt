--TEST--
A holder that is killed, or has lost its lock, costs nobody else anything; a logout stands
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{Memcached, Sandbox, SessionNode, Worker, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
$client = $server->client();
$open = SessionNode::START . 'return $_SESSION["user"] ?? null;';
$close = 'usleep($pause); $_SESSION["user"] = $user; session_write_close(); return $warnings ? "warns" : null;';

foreach (SessionNode::HANDLERS as $handler) {
    $ini = ['mcproxy.local_file' => Sandbox::path('host'), 'memcache.lock_timeout' => 600];
    [$slow, $other, $doomed] = (new Workers(3, SessionNode::ours($handler, [$server], $ini)))->all;
    $in = static fn (Worker $node) => $node->run($open, ['session' => $handler]);
    $out = static fn (Worker $node, string $user, int $pause = 0) => $node->run($close, compact('user', 'pause'));
    $stored = static fn () => $client->get(SessionNode::item($handler, $handler))?->bytes;
    $lock = SessionNode::lock($handler, $handler);
    $in($slow);
    $out($slow, 'ann');

    $in($doomed);
    $other->begin($open, ['session' => $handler]);
    $doomed->kill();
    show("$handler: after a killed holder", $other->result(), $out($other, 'bob'));

    $in($slow);
    $client->delete($lock);
    $in($other);
    show('a lost lock', $out($slow, 'late', 300000), $stored(), $client->get($lock) !== null);
    show('its new holder', $out($other, 'cy'), $stored(), $client->get($lock));

    $in($slow);
    $client->delete($lock);
    show('a lock that lapsed, and that nobody took', $out($slow, 'di', 300000), $stored());

    $in($slow);
    $client->delete($lock);
    $in($other);
    $other->run('session_destroy();');
    show('a logout during a slow request', $out($slow, 'back'), $stored(), $client->get($lock));

    $crowd = new Workers(40, SessionNode::ours($handler, [$server], $ini));
    $crowd->all[0]->run($open, ['session' => 'crowd']);
    $crowd->begin('if ($id === 0) { sleep(600); }' . SessionNode::START . '
        $_SESSION["n"] = ($_SESSION["n"] ?? 0) + 1; session_write_close(); return $warnings;', ['session' => 'crowd']);
    $crowd->all[0]->kill();
    $warnings = array_merge(...$crowd->results());
    show('a crowd behind a killed holder', $warnings, $client->get(SessionNode::item($handler, 'crowd'))->bytes);
    $crowd->close();
}

$unlocked = new Workers(2, SessionNode::ours('memcached', [$server], ['memcached.sess_locking' => 0]));
$unlocked->run($open, ['session' => 'crowd']);
$unlocked->all[0]->run('session_destroy();');
show('without locks', $out($unlocked->all[1], 'back'), $client->get('memc.sess.key.crowd'));

$client->set('memc.sess.key.lock.held', '1');
$impatient = new Worker(SessionNode::ours('memcached', [$server], ['memcached.sess_lock_retries' => 1]));
show('a holder that hangs', $impatient->run(SessionNode::START . 'return [$started, $warnings[0]];', ['session' => 'held']));
?>
--EXPECT--
memcached: after a killed holder: "ann" null
a lost lock: null "user|s:4:\"late\";" true
its new holder: null "user|s:2:\"cy\";" null
a lock that lapsed, and that nobody took: null "user|s:2:\"di\";"
a logout during a slow request: "warns" null null
a crowd behind a killed holder: [] "n|i:39;"
memcache: after a killed holder: "ann" null
a lost lock: null "user|s:4:\"late\";" true
its new holder: null "user|s:2:\"cy\";" null
a lock that lapsed, and that nobody took: null "user|s:2:\"di\";"
a logout during a slow request: "warns" null null
a crowd behind a killed holder: [] "n|i:39;"
without locks: "warns" null
a holder that hangs: [false,"Unable to clear session lock record"]
