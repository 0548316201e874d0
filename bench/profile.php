<?php

/** Where the instructions of a read go, in each class and in Memcached, by callgrind. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Memcached, Process, Sandbox};

require __DIR__ . '/support/bootstrap.inc';

const WORKS = ['get, 100 B' => [5000, 1], 'getMulti, 100 keys' => [200, 100]];
const CLIENTS = ['MC' => [Workloads::class, 'mcproxy'], 'Cache' => [CacheWorkloads::class, 'mcproxy'],
    'Memcached' => [Workloads::class, 'Memcached']];
const PARTS = ['libmemcached' => '/^lib(memcached|hashkit)/', 'libc' => '/^libc\./',
    'Extension' => '/^(mcproxy|memcached)\.so/', 'PHP and the rest' => '/^/'];

/** @return array<string, int> the instructions that a command executes in each part */
function profile(string ...$command): array
{
    $file = Sandbox::path('callgrind.out');
    $options = ['--tool=callgrind', '--compress-strings=no', '--compress-pos=no', "--callgrind-out-file=$file"];
    run(Process::find('valgrind'), ...$options, ...$command);

    $counts = array_fill_keys(array_keys(PARTS), 0);
    [$part, $previous] = ['', ''];
    foreach (file($file) as $line) {
        if (str_starts_with($line, 'ob=')) {
            $isIn = static fn (string $pattern): bool => (bool) preg_match($pattern, basename(substr($line, 3)));
            $part = array_key_first(array_filter(PARTS, $isIn));
        } elseif (preg_match('/^\d+ (\d+)/', $line, $match) && !str_starts_with($previous, 'calls=')) {
            // The line after "calls=" is the callee's cost.
            $counts[$part] += (int) $match[1];
        }
        $previous = $line;
    }
    return $counts;
}

shareOneCpu();
$server = Memcached::start('-t', '1')->use();
$script = Sandbox::file('loop.php', <<<'PHP'
    <?php
    [, $bootstrap, $host, $port, $workloads, $client, $work, $count] = $argv;
    require $bootstrap;
    define('MEMCACHE_HOST', $host);
    define('MEMCACHE_PORT', (int) $port);
    $call = $workloads::all()[$work][$client];
    for ($left = (int) $count; $left > 0; $left--) {
        $call();
    }
    PHP);
$loop = [...phpWithAllClients()->command(PHP_BINARY), '-d', 'mcproxy.timeout=30', $script,
    __DIR__ . '/support/bootstrap.inc', $server->host, (string) $server->port];

$setUps = array_map(
    static fn (array $client): array => profile(...$loop, ...$client, ...[array_key_first(WORKS), '0']),
    CLIENTS,
);
$rows = [['Work', 'Client', ...array_keys(PARTS), 'All']];
foreach (WORKS as $work => [$calls, $keys]) {
    foreach (CLIENTS as $name => $client) {
        $perKey = array_map(
            static fn (int $count, int $before): int => intdiv($count - $before, $calls * $keys),
            profile(...$loop, ...$client, ...[$work, (string) $calls]),
            $setUps[$name],
        );
        $rows[] = [$work, $name, ...array_map(strval(...), [...$perKey, array_sum($perKey)])];
    }
}

echo "Instructions per key in the PHP process, the calling loop included.\n\n";
printTable($rows);
