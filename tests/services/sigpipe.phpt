--TEST--
A TLS server that hangs up is an error, even in a program that has restored SIGPIPE's default action
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('pcntl');
?>
--FILE--
<?php
use McProxy\Tests\{Certificate, Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/services.inc';

$authority = new Certificate('Cache authority');
$server = (new Certificate('127.0.0.1', $authority))->serve();
$worker = new Worker(new Php(ini: ['mcproxy.tls_ca' => $authority->file]));
show('connected', $worker->run('
    McProxy\Tests\ErrorLog::capture();
    pcntl_signal(SIGPIPE, SIG_DFL);
    $cache = new McProxy\Cache($address);
    return $cache->set("k", 1);
', ['address' => "tls://{$server->address()}"]));

$server->stop();
// The first record draws a reset, and the next is written to a broken pipe.
show('hung up', $worker->run('return [$cache->set("k", random_bytes(900000)), $cache->lastError() !== null];'));
?>
--EXPECT--
connected: true
hung up: [false,true]
