<?php

declare(strict_types=1);

namespace McProxy\Tests;

require __DIR__ . '/../leases/Scene.inc';

/**
 * Plays a test once for each way to give its roles to this release and the last. The test takes a new key, and then a
 * worker for each role. What it returns is printed with the cast, as in "last, this".
 */
function castReleases(string $title, callable $test): void
{
    static $workers = [];
    static $keys = 0;

    $roles = array_slice((new \ReflectionFunction($test(...)))->getParameters(), 1);
    echo "$title (", implode(', ', array_column($roles, 'name')), ")\n";

    for ($bits = 0; $bits < 2 ** count($roles); $bits++) {
        $releases = $cast = [];
        foreach (array_keys($roles) as $role) {
            $releases[] = $release = ($bits >> $role) & 1 ? 'last' : 'this';
            $cast[] = $workers[$release][$role] ??= new Worker($release === 'last' ? Php::lastRelease() : new Php());
        }
        show('  ' . implode(', ', $releases), ...$test('key' . ++$keys, ...$cast));
    }
}

/** Starts a remember whose builder gives $value at once. */
function ask(Worker $worker, string $key, string $value): Worker
{
    return $worker->begin('return MC::remember($key, 600, fn () => $value);', ['key' => $key, 'value' => $value]);
}

function call(Worker $worker, string $method, mixed ...$arguments): mixed
{
    return $worker->run('return MC::$method(...$arguments);', ['method' => $method, 'arguments' => $arguments]);
}
