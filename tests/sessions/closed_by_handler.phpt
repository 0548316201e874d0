--TEST--
An error handler or a signal handler may close the session at any point
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session', 'pcntl');
?>
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Host, Memcached, Process, SessionNode};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/Host.inc';

ErrorLog::capture();
$closings = ['session_write_close', 'session_abort', 'session_destroy'];
$steps = [
    'read' => 'session_start()',
    'write' => '$_SESSION["n"] = 2; session_write_close()',
    'touch' => 'session_write_close()',
    'destroy' => 'session_destroy()',
];
// A memory error ends the worker, for certain under a checker.
$failing = <<<'PHP'
    $calls = 0;
    set_error_handler(static function () use (&$calls, $closing): void {
        $calls++;
        @$closing();
    });
    session_status() === PHP_SESSION_ACTIVE || session_id($session);
    eval("$code;");
    return [$calls > 0, session_status() === PHP_SESSION_NONE];
    PHP;

foreach (SessionNode::HANDLERS as $handler) {
    $server = Memcached::start();
    $cases = [];
    foreach ($steps as $step => $code) {
        foreach ($closings as $closing) {
            $host = new Host($handler, [$server], 'visitor' . count($cases));
            $host->visit('$_SESSION["n"] = 1');
            $step === 'read' || $host->open();
            $cases["$step, $closing"] = [$host, compact('code', 'closing')];
        }
    }
    $server->stop();
    $results = array_map(static fn (array $case) => $case[0]->worker->run($failing, $case[1]), $cases);
    show("$handler: unwarned or left open", array_filter($results, static fn (array $result) => $result !== [true, true]));
    $server->restart();
    show('the next request', array_unique(array_map(static fn (array $case) => $case[0]->visit(), array_values($cases)), SORT_REGULAR));

    [$holder, $waiter] = [new Host($handler, [$server], 'busy'), new Host($handler, [$server], 'busy')];
    $adds = static fn () => $server->client()->stats()['cmd_set'];
    foreach ($closings as $closing) {
        $waiter->worker->run('$signals = 0; pcntl_async_signals(true);
            pcntl_signal(SIGTERM, static function () use (&$signals, $closing): void {
                $signals++;
                @$closing();
            });', compact('closing'));
        $holder->open();
        $before = $adds();
        $waiter->beginVisit();
        waitFor('a try at the lock', static fn () => $adds() > $before);
        $waiter->worker->process->signal(Process::TERM);
        usleep(20000);
        $holder->close('$_SESSION["n"] = 1');
        $waiter->worker->result();
        $lock = $server->client()->get(SessionNode::lock($handler, 'busy'));
        show("a waiter's $closing", $waiter->worker->run('return $signals;'), $lock, $waiter->visit()[1]);
    }
}
?>
--EXPECT--
memcached: unwarned or left open: []
the next request: [[[],[]]]
a waiter's session_write_close: 1 null []
a waiter's session_abort: 1 null []
a waiter's session_destroy: 1 null []
memcache: unwarned or left open: []
the next request: [[[],[]]]
a waiter's session_write_close: 1 null []
a waiter's session_abort: 1 null []
a waiter's session_destroy: 1 null []
