<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** Owns a test's files, ports and processes, so that none outlives it, however it ends. */
final class Sandbox
{
    /** Waits for this process to close its pipe, which a crash does too. Each file in pids/ holds a signal. */
    private const JANITOR = <<<'SH'
        trap '' HUP INT TERM
        read -r _
        for file in "$0"/pids/*; do
            [ -f "$file" ] && read -r signal <"$file" && kill "-$signal" "${file##*/}" && kill -CONT "${file##*/}"
        done 2>/dev/null
        rm -rf "$0"
        SH;

    private static ?string $directory = null;
    private static int $names = 0;
    /** @var list<mixed> resources that must stay open for as long as the test runs */
    private static array $held = [];

    /** A path that is not in use, ending in the given name. */
    public static function path(string $name): string
    {
        return self::root() . '/' . ++self::$names . "-$name";
    }

    public static function file(string $name, string $contents = ''): string
    {
        file_put_contents($path = self::path($name), $contents);
        return $path;
    }

    public static function directory(string $name): string
    {
        mkdir($path = self::path($name));
        return $path;
    }

    /**
     * A loopback port that nothing listens on, and that stays this test's even while its server is down.
     * It lies below the range that the kernel hands out, and listening on its even neighbour claims it.
     */
    public static function port(): int
    {
        return waitFor('a free port', static function (): ?int {
            $port = 2 * random_int(10000, 16000) + 1;
            $claim = @stream_socket_server('tcp://127.0.0.1:' . ($port - 1));
            if (!$claim || !@stream_socket_server("tcp://127.0.0.1:$port")) {
                return null;
            }
            self::$held[] = $claim;
            return $port;
        });
    }

    /** Runs after the test's own shutdown functions, and not in a forked child. */
    public static function atExit(callable $callback): void
    {
        $owner = getmypid();
        register_shutdown_function('register_shutdown_function', static fn () => getmypid() === $owner && $callback());
    }

    public static function adopt(int $pid, int $signal): void
    {
        file_put_contents(self::root() . "/pids/$pid", "$signal\n");
    }

    public static function disown(int $pid): void
    {
        unlink(self::root() . "/pids/$pid");
    }

    private static function root(): string
    {
        if (self::$directory === null) {
            self::$directory = sys_get_temp_dir() . '/mcproxy-' . bin2hex(random_bytes(4));
            mkdir(self::$directory . '/pids', 0700, true);
            // The janitor shares our output, so whoever reads that to its end also waits for the clean-up.
            $command = ['sh', '-c', self::JANITOR, self::$directory];
            self::$held[] = proc_open($command, [['pipe', 'r']], $pipes, null, Process::environment());
            self::$held[] = $pipes;
        }
        return self::$directory;
    }
}
