--TEST--
Time for which the client itself was stopped is not held against the server
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$certificate = new Certificate('127.0.0.1');
$servers = ['clear' => Memcached::start(), 'TLS' => $certificate->serve()];
$ini = [
    'clear' => ['mcproxy.servers' => $servers['clear']->clearAddress()],
    'TLS' => ['mcproxy.servers' => "tls://{$servers['TLS']->clearAddress()}", 'mcproxy.tls_ca' => $certificate->file],
];
$pools = array_map(fn (array $ini) => callers(hosts($ini + ['mcproxy.timeout' => '500ms'])), $ini);
$all = array_merge(...array_map(array_values(...), array_values($pools)));
runAll($all, '$cache->set("{$k}large", $value = random_bytes(900000));');

// The reply begins only once its reader is stopped, and is too large to wait whole in the socket.
array_map(fn (Server $server) => $server->pause(), $servers);
runAll($all, 'report(); return $cache->get("{$k}large") === $value;');
usleep(50000);
array_map(fn (Worker $worker) => $worker->pause(), $all);
array_map(fn (Server $server) => $server->resume(), $servers);
usleep(700000);
foreach ($pools as $name => $workers) {
    showAll($name, array_map(function (Worker $worker) {
        $worker->resume();
        return $worker->result();
    }, $workers));
}
show('logged', $log->lines());
?>
--EXPECT--
clear: true
TLS: true
logged: []
