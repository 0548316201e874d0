--TEST--
OPT_BUFFER_WRITES and OPT_NOREPLY give php-memcached's results and result codes
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcached');
?>
--FILE--
<?php

use McProxy\Memcached as Client;
use McProxy\Tests\{Memcached, Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$port = Memcached::start()->port;
$nodes = [new Worker(Php::memcachedNode()), new Worker(Php::providing())];
$names = [Client::OPT_BINARY_PROTOCOL, Client::OPT_BUFFER_WRITES, Client::OPT_NOREPLY];
foreach (['010', '001', '011', '110', '101', '111'] as $switches) {
    $variables = ['port' => $port, 'options' => array_combine($names, array_map('intval', str_split($switches)))];
    [$theirs, $ours] = array_map(fn (Worker $node) => $node->run(__DIR__ . '/buffered_calls.inc', $variables), $nodes);
    show("set under $switches", $ours[0][1], $ours[0][2]);
    foreach ($theirs as $i => $call) {
        if ($call !== $ours[$i]) {
            show('differs', $call, $ours[$i]);
        }
    }
}
?>
--EXPECT--
set under 010: true 32
set under 001: true 0
set under 011: true 0
set under 110: true 32
set under 101: true 0
set under 111: true 32
