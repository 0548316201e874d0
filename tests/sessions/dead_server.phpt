--TEST--
With failover, a dead server costs its own sessions only, and those users can log in again
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Memcached, SessionNode, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

ErrorLog::capture();
$visit = <<<'PHP'
    $found = [];
    foreach (range(1, 40) as $i) {
        $session = "user$i";
        eval($start);
        $found[$session] = $warnings ?: $_SESSION['login'] ?? 'none';
        $login === null ? session_destroy() : [$_SESSION['login'] = $login, session_write_close()];
        $found[$session] = $warnings ?: $found[$session];
    }
    return $found;
    PHP;
$failover = ['memcached.sess_remove_failed_servers' => 1];
$setups = [['memcached', $failover], ['memcache', ['memcache.session_redundancy' => 1]], ['memcache', []]];
foreach ($setups as [$handler, $ini]) {
    $servers = [Memcached::start(), Memcached::start()];
    $ini += ['mcproxy.outage_gets' => 1, 'mcproxy.local_ttl' => 60, 'mcproxy.prefetch' => 60];
    $node = new Worker(SessionNode::ours($handler, $servers, $ini));
    $all = static fn (?string $login) => $node->run($visit, ['start' => SessionNode::START, 'login' => $login]);
    $kinds = static fn (array $found) => array_values(array_unique($found, SORT_REGULAR));

    $all('first');
    $safe = count($servers[0]->client()->keys());
    $servers[1]->stop();
    $found = array_count_values($all('second'));
    show($handler, $found['first'] === $safe, $safe === 40, $kinds($all('third')));

    $servers[1]->restart();
    usleep(100000);
    $all(null);
    $servers[1]->stop();
    show('a logout reaches the stand-in too', $kinds($all(null)));
}

// An id that php-memcached has drawn may have its lock on another server.
$pair = [Memcached::start(), Memcached::start()];
$node = new Worker(SessionNode::ours('memcached', $pair));
$number = 0;
do {
    $node->run('session_abort();' . SessionNode::START . '$_SESSION["n"] = 1; session_write_close(); session_start();', [
        'session' => $session = 'apart' . $number++,
    ]);
    $stored = static fn () => $pair[0]->client()->get(SessionNode::item('memcached', $session))?->bytes;
} while (!$stored() || !$pair[1]->client()->get(SessionNode::lock('memcached', $session)));
$pair[1]->stop();
show("only the lock's server", $node->run('usleep(300000); $_SESSION["n"]++; session_write_close(); return $warnings;'), $stored());

$alone = new Worker(SessionNode::ours('memcached', [$servers[1]]));
show('the only server', $alone->run(SessionNode::START . 'return [$started, $warnings[0]];', ['session' => 'a']));
?>
--EXPECTF--
memcached: true false ["second"]
a logout reaches the stand-in too: ["none"]
memcache: true false ["second"]
a logout reaches the stand-in too: ["none"]
memcache: true true ["second"]
a logout reaches the stand-in too: ["none"]
only the lock's server: [] "n|i:2;"
the only server: [false,"The session cannot be read: server connection %s"]
