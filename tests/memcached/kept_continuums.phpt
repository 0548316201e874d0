--TEST--
A kept continuum serves only its own servers and options, in whatever order they came, and outlasts its eviction
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcached');
?>
--FILE--
<?php

use McProxy\Tests\{Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

// No server is asked.
$code = <<<'PHP'
    mt_srand(1);
    $server = static fn () => ['127.0.0.' . mt_rand(1, 3), 11211 + mt_rand(0, 1), [0, 1, 1, 3][mt_rand(0, 3)]];
    $place = static fn (Memcached $client) => $client->getServerList()
        ? crc32(json_encode(array_map(static fn (int $i) => $client->getServerByKey("key$i"), range(1, 40))))
        : 0;
    $log = $clients = [];
    for ($i = 0; $i < 150; $i++) {
        $configuration = '--SERVER=127.0.0.1:11213/?' . mt_rand(1, 2) . ' --SERVER=127.0.0.2 --DISTRIBUTION=consistent';
        $clients[] = $client = $i % 5 ? new Memcached() : new Memcached(null, null, $configuration);
        for ($step = 0; $step < 8; $step++) {
            match (mt_rand(0, 8)) {
                0, 1 => $client->addServer(...$server()),
                2 => $client->addServers([$server(), $server()]),
                3 => $client->setOption(Memcached::OPT_DISTRIBUTION, min(mt_rand(0, 4), 1)),
                4 => $client->setOption(Memcached::OPT_LIBKETAMA_COMPATIBLE, mt_rand(0, 4) > 0),
                5 => $client->setOption(Memcached::OPT_HASH, mt_rand(0, 2)),
                6 => $client->setOption(Memcached::OPT_SORT_HOSTS, mt_rand(0, 1)),
                7, 8 => $log[] = $place($client),
            };
        }
    }
    return [...$log, ...array_map($place, $clients)];
    PHP;
$theirs = (new Worker(Php::memcachedNode()))->run($code);
show('differences', array_diff_assoc($theirs, (new Worker(Php::providing()))->run($code)));
show('many placements', count(array_unique($theirs)) > 100);
?>
--EXPECT--
differences: []
many placements: true
