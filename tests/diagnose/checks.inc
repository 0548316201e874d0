<?php

declare(strict_types=1);

namespace McProxy\Tests;

require_once __DIR__ . '/../support/bootstrap.inc';

/** Prints the checks that fail, with a name in place of each server's address. */
function showProblems(string $title, ?array $checks = null, array $servers = []): void
{
    $names = array_flip(array_map(static fn (Server $server) => $server->address(), $servers));
    $problems = array_filter($checks ?? \McProxy\Cache::diagnose(), static fn (array $check) => !$check['ok']);

    echo "$title:", $problems ? "\n" : " nothing is wrong\n";
    foreach ($problems as $check) {
        echo '  ', strtr($check['check'], $names), " - $check[message]\n";
    }
}

/** The checks of another PHP that has no configured server. What it prints before them is printed. */
function checksOf(array $ini = [], array $extensions = ['mcproxy'], string $before = ''): array
{
    $php = new Php($extensions, $ini + ['mcproxy.servers' => '', 'error_log' => Sandbox::path('error.log')]);
    [$output, $checks] = explode("\0", $php->run($before . 'echo "\0", json_encode(McProxy\Cache::diagnose());'));
    echo preg_replace('/^\n/m', '', $output);
    return json_decode($checks, true);
}
