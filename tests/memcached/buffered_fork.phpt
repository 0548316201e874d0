--TEST--
A forked child leaves the buffered writes to its parent
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('pcntl');
?>
--FILE--
<?php

use McProxy\Tests\{Memcached, Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$code = <<<'PHP'
    $client = new Memcached();
    $client->addServer('127.0.0.1', $port);
    $client->get('connected');
    $client->setOption(Memcached::OPT_BUFFER_WRITES, true);
    $client->set('parent', 1);
    if (!$child = pcntl_fork()) {
        $client->set('child', 1);
        $client->flushBuffers();
        pcntl_exec('/bin/sh', ['-c', 'exit']);
    }
    pcntl_waitpid($child, $status);
    return [$client->getMulti(['parent', 'child']), current($client->getStats())['cmd_set']];
    PHP;
show('each once', ...(new Worker(Php::providing([], 'pcntl')))->run($code, ['port' => Memcached::start()->port]));
?>
--EXPECT--
each once: {"parent":1,"child":1} 2
