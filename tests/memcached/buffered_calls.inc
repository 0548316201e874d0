<?php

// Gives each call's result and code under the options, and what the server holds in the end.
$client = new Memcached();
$client->addServer('127.0.0.1', $port);
$client->setOption(Memcached::OPT_COMPRESSION, false);
$client->setOption(Memcached::OPT_TCP_NODELAY, true);
$client->flush();
$client->setMulti(['old' => 'a', 'count' => 5, 'gone' => 1, 'spare' => 1, 'other' => 1]);
$client->setOptions($options);
// In the binary protocol a quiet command that fails is answered, and php-memcached may take that for a later reply.
$isBinary = $options[Memcached::OPT_BINARY_PROTOCOL];
$mayFail = !($isBinary && $options[Memcached::OPT_NOREPLY]);
$calls = [
    ['set', 'new', 'b'],
    ['set', 'new', ['c']],
    ['get', 'new'],
    ['delete', 'gone'],
    ['delete', $mayFail ? 'missing' : 'spare'],
    ['get', 'gone'],
    ['setMulti', ['x' => 1, 'y' => 2]],
    ['deleteMulti', ['y', $mayFail ? 'missing' : 'other']],
    ['getMulti', ['x', 'y']],
    ['set', '', 1],
    ['set', 'z', 1],
    ['flushBuffers'],
    ['get', 'z'],
    ['add', 'added', 1],
    ['append', 'old', 'b'],
    ['increment', 'count'],
    ['touch', 'old', 600],
    ['touch', 'missing', 600],
    ...($isBinary ? [] : [['add', 'old', 1], ['replace', 'missing', 1]]),
    ['getMulti', ['old', 'count', 'added']],
];
$log = [];
foreach ($calls as $call) {
    $log[] = [$call, $client->{$call[0]}(...array_slice($call, 1)), $client->getResultCode()];
}
return $log;
