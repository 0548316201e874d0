<?php

declare(strict_types=1);

namespace McProxy\Tests;

spl_autoload_register(static function (string $class): void {
    $file = __DIR__ . '/' . substr($class, strlen(__NAMESPACE__) + 1) . '.inc';
    if (str_starts_with($class, __NAMESPACE__ . '\\') && is_file($file)) {
        require $file;
    }
});

/** Seconds on a clock that never steps, and that all processes share. */
function now(): float
{
    return hrtime(true) / 1e9;
}

/** What pack('P') gives, which a 32-bit PHP lacks. A number that is too large for that PHP is given as digits. */
function packUint64(int|string $number): string
{
    $bytes = array_fill(0, 8, 0);
    foreach (str_split((string) $number) as $digit) {
        $carry = (int) $digit;
        foreach ($bytes as $place => $byte) {
            $carry += 10 * $byte;
            [$bytes[$place], $carry] = [$carry & 0xff, $carry >> 8];
        }
    }
    return pack('C8', ...$bytes);
}

/** An expiry that has passed: -1, except on 32-bit, where the peers send that in a form that memcached refuses. */
function pastExpiry(): int
{
    return PHP_INT_SIZE === 8 ? -1 : 1_000_000_000;
}

function sleepUntil(float $moment): void
{
    while (($left = $moment - now()) > 0) {
        usleep((int) ($left * 1e6));
    }
}

/** Seconds to allow for something that must happen. Only a failing test waits this long. */
function patience(): int
{
    return getenv('MCPROXY_CHECKER') ? 150 : 30;
}

/** Polls until the condition gives a true value, and returns that. */
function waitFor(string $what, callable $condition): mixed
{
    $deadline = now() + patience();
    while (!($result = $condition())) {
        if (now() > $deadline) {
            throw new \RuntimeException("Gave up waiting for $what");
        }
        usleep(2000);
    }
    return $result;
}

/**
 * For a builder: waits until the other processes are polling for its result, where no server can tell. Each poll ends
 * in a sleep, and a process sleeps only a few times on its way to the first.
 *
 * @param list<int> $pids may include the caller's own
 */
function awaitWaiters(array $pids): void
{
    $sleeps = static fn (int $pid): int =>
        (int) explode("\nvoluntary_ctxt_switches:", file_get_contents("/proc/$pid/status"))[1];
    $others = array_diff($pids, [getmypid()]);

    foreach (array_combine($others, array_map($sleeps, $others)) as $pid => $before) {
        waitFor("process $pid to poll", static fn () => $sleeps($pid) >= $before + 12);
    }
}

/** Waits until a request whose connection was refused just now tries another. */
function awaitRetry(): void
{
    sleepUntil(now() + 0.1);
}

/** A connected Memcache. pecl/memcache adds a property to it, which PHP 8.2 deprecates unless the class allows it. */
function connectMemcache(string $host, int $port): \Memcache
{
    $memcache = new #[\AllowDynamicProperties] class extends \Memcache {
    };
    $memcache->connect($host, $port);
    return $memcache;
}

function isUnderValgrind(): bool
{
    return basename((string) getenv('MCPROXY_CHECKER')) === 'valgrind';
}

/** Whether the extension reaches a server's address() by its own socket, and not through libmemcached. */
function isDirect(): bool
{
    return getenv('MCPROXY_TLS') || ini_get('mcproxy.transport') === 'direct';
}

/** The version of the libmemcached that is loaded. */
function libmemcachedVersion(): string
{
    ob_start();
    (new \ReflectionExtension('mcproxy'))->info();
    preg_match('/libmemcached version => (\S+)/', ob_get_clean(), $match);
    return $match[1];
}

/** In a worker: hands a value to the test's next result(), and goes on. */
function report(mixed $value = null): void
{
    Channel::toParent()->send($value);
}

/** In a worker: reports a value, then stands still until the test calls proceed(). */
function checkpoint(mixed $value = null): mixed
{
    report($value);
    return Channel::toParent()->receive();
}

/** Prints a label and values on one line, as JSON, in which 1, 1.0 and "1" differ. */
function show(string $label, mixed ...$values): void
{
    $flags = JSON_PRESERVE_ZERO_FRACTION | JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE | JSON_THROW_ON_ERROR;
    echo "$label: ", implode(' ', array_map(static fn (mixed $value) => json_encode($value, $flags), $values)), "\n";
}
