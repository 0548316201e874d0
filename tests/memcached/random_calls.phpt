--TEST--
Random calls give php-memcached's results, result codes and last errors, and leave each key on the same server
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcached');
?>
--FILE--
<?php

use McProxy\Tests\{Memcached, Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$servers = [Memcached::start(), Memcached::start(), Memcached::start()];
$nodes = [new Worker(Php::memcachedNode()), new Worker(Php::providing([], 'igbinary', 'msgpack'))];
$range = explode('-', getenv('MCPROXY_SEEDS') ?: '1-12');
$codes = [];
// A callback that had no value leaves its lease behind.
$keysOf = static fn (Memcached $server) => $server->client()->keys();

foreach (range((int) $range[0], (int) end($range)) as $seed) {
    $logs = [];
    foreach ($nodes as $node) {
        $log = $node->run(__DIR__ . '/random_calls.inc', ['seed' => $seed, 'ports' => array_column($servers, 'port')]);
        $logs[] = [...$log, array_map($keysOf, $servers)];
        $codes += array_flip(array_column($log, 3));
    }
    foreach ($logs[0] as $i => $theirs) {
        if ($theirs !== $logs[1][$i]) {
            show("seed $seed, call $i", $theirs, $logs[1][$i]);
            break;
        }
    }
}
show('codes that were not met', array_values(array_diff([0, 12, 14, 16, 33, 38], array_keys($codes))));
?>
--EXPECT--
codes that were not met: []
