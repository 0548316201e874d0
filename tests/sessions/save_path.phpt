--TEST--
Each peer's forms of save_path work, and a bad one gets a warning that names the cause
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
$server = Memcached::start();
$socket = Memcached::onSocket();
$address = $server->address();
$paths = [
    'memcached' => [" $address:3 , ", "$address 3", $socket->host, '', "$address,b!c:1", str_repeat('x', 9000), 'PERSISTENT=1 a'],
    'memcache' => [
        "TCP://$address?persistent=1&weight=2&timeout=1.5&retry_interval=15 , ",
        $address,
        "unix://$socket->host:0?persistent=1",
        ' , ',
        'udp://127.0.0.1',
        "tcp://$address?weight=0",
        "$address?timeout=soon",
    ],
];
foreach ($paths as $handler => $list) {
    $node = new Worker(SessionNode::ours($handler, []));
    foreach ($list as $path) {
        $code = 'session_save_path($path);' . SessionNode::START . 'session_write_close(); return $warnings[0] ?? $started;';
        show($handler, $node->run($code, ['path' => $path, 'session' => 'a']));
    }
}
show('stored', $server->client()->keys(), $socket->client()->keys());
?>
--EXPECTF--
memcached: true
memcached: true
memcached: true
memcached: "failed to parse session.save_path"
memcached: "failed to parse session.save_path: bad server \"b!c:1\": the host is not a name or an IP address"
memcached: "failed to parse session.save_path: bad server \"x%s...\": the host is not a name or an IP address"
memcached: "failed to parse session.save_path: PERSISTENT is replaced by memcached.sess_persistent = On"
memcache: true
memcache: true
memcache: true
memcache: "failed to parse session.save_path: it names no server"
memcache: "failed to parse session.save_path: bad server \"udp://server\": the scheme must be %s"
memcache: "failed to parse session.save_path: bad server \"tcp://server\": the weight must be from 1 to 50000"
memcache: "failed to parse session.save_path: bad server \"server\": the timeout must be more than 0 seconds"
stored: ["a","memc.sess.key.a"] ["a","memc.sess.key.a"]
