--TEST--
A key that fails is in the error log and in a session's warning only as a digest
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached, SessionNode, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/faults.inc';

$server = Memcached::start()->use();
$log = ErrorLog::capture();
$key = 'api-token:"9f8e';
MC::remember($key, 60, fn () => random_bytes(2 << 20));
show('log', str_replace(substr(hash('sha256', $key), 0, 12), 'DIGEST', $log->lines()));

foreach (SessionNode::HANDLERS as $handler) {
    $ini = ['session.save_path' => $server->address(), 'mcproxy.max_value_size' => '1K'];
    $warnings = (new Worker(SessionNode::ours($handler, [], $ini)))->run(SessionNode::START . '
        set_error_handler(function (int $level, string $message) use (&$warnings) {
            $warnings[] = $message;
        });
        $_SESSION["large"] = random_bytes(2000);
        session_write_close();
        return implode($warnings);
    ', ['session' => $id = bin2hex(random_bytes(13))]);
    show($handler, str_contains($warnings, $id), str_contains($warnings, 'The value for sha256:'));
}
?>
--EXPECT--
log: ["mcproxy: Key sha256:DIGEST is failing: its value is too large, or the server is full"]
memcached: false true
memcache: false true
