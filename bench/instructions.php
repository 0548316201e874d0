<?php

/** Where the instructions of some rows of peer.php go, by callgrind. */

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Tests\{Process, Sandbox};

require __DIR__ . '/support/bootstrap.inc';

const CALLS = 1000;
const DEFAULT_ROWS = '^(Memcached|MC|Cache)::(get, 10 B|set, 100 B|getMulti, 100 x 100 B) of HTML$';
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

// A client that has to wait for its reply also runs its poll loop. On one CPU they all wait alike.
shareOneCpu();
$server = quietMemcached()->use();
$script = Sandbox::file('loop.php', <<<'PHP'
    <?php
    [, $bootstrap, $row, $client, $count] = $argv;
    require $bootstrap;
    McProxy\Bench\Rows::named($row)->clients[$client]()->repeat((int) $count);
    PHP);
$php = phpWithAllClients(['mcproxy.timeout' => 30]);
$loop = [...$php->command(PHP_BINARY), $script, __DIR__ . '/support/bootstrap.inc'];

$table = [['Row', 'Client', ...array_keys(PARTS), 'All']];
foreach (array_merge(...array_values(Rows::tables())) as $row) {
    if ($row->php || $row->inFpm || $row->servers > 1 || !isChosen($row->name, DEFAULT_ROWS)) {
        continue;
    }
    foreach (array_slice(array_keys($row->clients), 0, 2) as $client) {
        $perCall = array_map(
            static fn (int $count, int $before): int => intdiv($count - $before, CALLS),
            profile(...$loop, ...[$row->name, $client, (string) (2 * CALLS)]),
            profile(...$loop, ...[$row->name, $client, (string) CALLS]),
        );
        $label = $client === 'mcproxy' ? $client : "against: $client";
        $table[] = [$row->name, $label, ...array_map(strval(...), [...$perCall, array_sum($perCall)])];
    }
}

echo "Instructions per call in the PHP process, the calling loop included.\n\n";
printTable($table);
