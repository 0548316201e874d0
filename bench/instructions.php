<?php

/** Instructions per call, by callgrind. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Memcached, Sandbox};

require __DIR__ . '/support/bootstrap.inc';

const CLIENTS = ['mcproxy', 'Memcached', 'userland'];
const CALLS = ['get, 100 B' => 20000, 'remember hit, 100 B' => 20000, 'set, 100 B' => 20000, 'get, 50 rows' => 1000,
    'getMulti, 100 keys' => 200];

// A client that has to wait for its reply also runs the library's poll loop. On one CPU they all wait alike.
shareOneCpu();
$server = Memcached::start('-t', '1')->use();
$script = Sandbox::file('loop.php', <<<'PHP'
    <?php
    [, $bootstrap, $host, $port, $work, $client, $count] = $argv;
    require $bootstrap;
    define('MEMCACHE_HOST', $host);
    define('MEMCACHE_PORT', (int) $port);
    $call = McProxy\Bench\Workloads::all()[$work][$client];
    for ($left = (int) $count; $left > 0; $left--) {
        $call();
    }
    PHP);
$loop = [...phpWithAllClients()->command(PHP_BINARY), '-d', 'mcproxy.timeout=30', $script,
    __DIR__ . '/support/bootstrap.inc', $server->host, (string) $server->port];

$setUp = instructions(...$loop, ...[array_key_first(CALLS), 'mcproxy', '0']);
$rows = [['Work', ...CLIENTS]];
foreach (CALLS as $work => $count) {
    $perCall = static fn (string $client): string
        => (string) intdiv(instructions(...$loop, ...[$work, $client, (string) $count]) - $setUp, $count);
    $rows[] = [$work, ...array_map($perCall, CLIENTS)];
}

echo "Instructions per call in the PHP process, the calling loop included.\n\n";
printTable($rows);
