<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** A child process, with its output kept in a file and a channel on its descriptor 3. */
final class Process
{
    public const KILL = 9;
    public const TERM = 15;
    private const STOP = PHP_OS_FAMILY === 'Linux' ? 19 : 17;
    private const CONT = PHP_OS_FAMILY === 'Linux' ? 18 : 19;

    public readonly int $pid;
    public readonly Channel $channel;
    /** @var resource */
    private $handle;
    private string $log;
    private ?int $status = null;
    private bool $paused = false;

    /**
     * @param list<string> $command
     * @param int $stopSignal TERM for a program that has children of its own to stop
     * @param array<string, string> $environment
     */
    public function __construct(array $command, private int $stopSignal = self::KILL, array $environment = [])
    {
        $this->log = Sandbox::file('output');
        $files = [['null'], ['file', $this->log, 'a'], ['redirect', 1], ['socket']];
        $this->handle = proc_open($command, $files, $pipes, null, $environment + self::environment());
        $state = proc_get_status($this->handle);
        Sandbox::adopt($this->pid = $state['pid'], $stopSignal);
        $this->note($state);
        $this->channel = new Channel($pipes[3]);
    }

    /** Ours, less what a checker added: only PHP with the extension runs under one. */
    public static function environment(): array
    {
        return array_diff_key(getenv(), array_flip(['LD_PRELOAD', 'USE_ZEND_ALLOC', 'USE_TRACKED_ALLOC']));
    }

    /** The path of a program. Servers are often in an sbin that is not on a user's PATH. */
    public static function find(string $program): string
    {
        foreach ([...explode(':', (string) getenv('PATH')), '/usr/sbin', '/usr/local/sbin'] as $directory) {
            if (is_executable("$directory/$program")) {
                return "$directory/$program";
            }
        }
        throw new \RuntimeException("$program is not installed");
    }

    /** Everything written to stdout and stderr so far. */
    public function output(): string
    {
        return file_get_contents($this->log);
    }

    public function isRunning(): bool
    {
        if ($this->status === null) {
            $this->note(proc_get_status($this->handle));
        }
        return $this->status === null;
    }

    /** Waits for the end, and gives the exit status, or minus the fatal signal. */
    public function wait(): int
    {
        waitFor("process $this->pid to end", fn () => !$this->isRunning());
        return $this->status;
    }

    public function signal(int $signal): void
    {
        if ($this->isRunning()) {
            proc_terminate($this->handle, $signal);
        }
    }

    public function stop(): void
    {
        $this->signal($this->stopSignal);
        $this->resume();
        $this->wait();
    }

    public function pause(): void
    {
        $this->paused = true;
        $this->signal(self::STOP);
        waitFor("process $this->pid to pause", fn () => proc_get_status($this->handle)['stopped']);
    }

    /** A needless SIGCONT can cancel the stop that LeakSanitizer waits for at exit, and so hang the process. */
    public function resume(): void
    {
        if ($this->paused) {
            $this->paused = false;
            $this->signal(self::CONT);
        }
    }

    /** Before PHP 8.3, proc_get_status() tells the exit status only once. */
    private function note(array $state): void
    {
        if (!$state['running']) {
            $this->status = $state['signaled'] ? -$state['termsig'] : $state['exitcode'];
            Sandbox::disown($this->pid);
        }
    }
}
