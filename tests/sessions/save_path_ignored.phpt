--TEST--
A save_path with parts that the peer ignores works, and a worker logs them once, without a password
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

$log = ErrorLog::capture();
[$server, $other, $socket] = [Memcached::start(), Memcached::start(), Memcached::onSocket()];
$names = ['A:1' => $server->clearAddress(), 'B:1' => "localhost:$other->port", '/path.sock' => $socket->host];
$paths = [
    'memcached' => ['A:1?persistent=1&weight=1', 'A:1/', '/path.sock:11211', 'A:1; B:1', 'A:1:2', 'A:1?password=se@cret'],
    'memcache' => [
        'tcp://A:1/',
        'tcp://A:1?persistent=1&amp;weight=2',
        'unix:/path.sock',
        'tcp://user:secret@A:1',
        'tcp://A:1?password=secret',
        'tcp://A:1,tcp://localhost',
        'tcp://127.0.0.1',
    ],
];
foreach ($paths as $handler => $list) {
    $node = new Worker(SessionNode::ours($handler, [], ['memcache.default_port' => $other->port]));
    foreach ($list as $number => $path) {
        $code = 'session_save_path($path);' . SessionNode::START
            . '$_SESSION["n"] = ($_SESSION["n"] ?? 0) + 1; session_write_close(); return $warnings[0] ?? $_SESSION["n"];';
        $variables = ['path' => strtr($path, $names), 'session' => "s$number"];
        $node->run($code, $variables);
        $count = $node->run($code, $variables);
        $holds = static fn (Memcached $one) => $one->client()->get(SessionNode::item($handler, "s$number"));
        show($path, $count, array_keys(array_filter(['A' => $server, 'B' => $other, 'socket' => $socket], $holds)));
        foreach ($log->lines() as $line) {
            echo '    ', strtr($line, array_flip($names)), "\n";
        }
    }
}
?>
--EXPECT--
A:1?persistent=1&weight=1: 2 ["A"]
    mcproxy: Ignored in session.save_path: all of entry 1 but A:1 with weight 1
A:1/: 2 ["A"]
/path.sock:11211: 2 ["socket"]
    mcproxy: Ignored in session.save_path: all of entry 1 but /path.sock:0 with weight 1
A:1; B:1: 2 ["A"]
A:1:2: 2 ["A"]
A:1?password=se@cret: 2 ["A"]
    mcproxy: Ignored in session.save_path: all of entry 1 but its host, port and weight
tcp://A:1/: 2 ["A"]
tcp://A:1?persistent=1&amp;weight=2: 2 ["A"]
    mcproxy: Ignored in session.save_path: the parameter "amp;weight" of entry 1
unix:/path.sock: 2 ["socket"]
tcp://user:secret@A:1: 2 ["A"]
    mcproxy: Ignored in session.save_path: the login of entry 1
tcp://A:1?password=secret: 2 ["A"]
    mcproxy: Ignored in session.save_path: the parameter "password" of entry 1
tcp://A:1,tcp://localhost: 2 ["A"]
    mcproxy: Ignored in session.save_path: the server, which lacks a valid host or port, of entry 2
tcp://127.0.0.1: 2 ["B"]
