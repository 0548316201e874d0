--TEST--
A forked child leaves its parent's lock alone, and the parent's write wins
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session', 'pcntl');
?>
--FILE--
<?php

use McProxy\Tests\{Memcached, SessionNode, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
foreach (SessionNode::HANDLERS as $handler) {
    $node = new Worker(SessionNode::ours($handler, [$server]));
    $stored = static fn () => $server->client()->get(SessionNode::item($handler, 'a'))->bytes;
    $node->run(SessionNode::START . '$_SESSION["n"] = 0; session_write_close();', ['session' => 'a']);

    foreach (['session_write_close()', 'session_abort()', '$_SESSION["n"] = 99; session_write_close()'] as $ending) {
        $node->run(SessionNode::START . <<<'PHP'
            if (!$child = pcntl_fork()) {
                eval("$ending;");
                pcntl_exec('/bin/sh', ['-c', 'exit ' . count($warnings)]);
            }
            pcntl_waitpid($child, $status);
            PHP, compact('ending'));
        $isLocked = $server->client()->get(SessionNode::lock($handler, 'a')) !== null;
        $warnings = $node->run('$_SESSION["n"]++; session_write_close(); return [pcntl_wexitstatus($status), $warnings];');
        show($handler, $isLocked, $stored(), ...$warnings);
    }
}
?>
--EXPECT--
memcached: true "n|i:1;" 0 []
memcached: true "n|i:2;" 0 []
memcached: true "n|i:3;" 0 []
memcache: true "n|i:1;" 0 []
memcache: true "n|i:2;" 0 []
memcache: true "n|i:3;" 0 []
