<?php

declare(strict_types=1);

namespace McProxy\Tests\Simulation;

use McProxy\Tests\{CacheServer, Memcached, Php, Process, Sandbox};

use function McProxy\Tests\patience;

/** A memcached whose clock stands still, and the PHP processes that use it. It serves one seed after another. */
final class Stage extends CacheServer
{
    public const ITEM_LIMIT = 2048;
    private const ACTORS = 6;

    /** @var list<Actor> */
    public readonly array $actors;

    public function __construct()
    {
        $puppet = self::compilePuppet();
        $socket = Sandbox::path('memcached.sock');
        parent::__construct([
            'env', "LD_PRELOAD=$puppet", Process::find('memcached'), '-u', 'root', '-U', '0', '-s', $socket,
            '-t', '1', '-R', '1000', '-I', (string) self::ITEM_LIMIT,
            '-o', Memcached::inItsUnits('slab_chunk_max=1024'),
        ], $socket, 0);

        $this->actors = array_map(fn (int $id) => new Actor($id, $this->startActor($puppet)), range(1, self::ACTORS));
        foreach ($this->actors as $actor) {
            $actor->next();
        }
    }

    private static function compilePuppet(): string
    {
        // PHP would otherwise bind the extension straight to libc.
        $sources = [__DIR__ . '/puppet.c', dirname(__DIR__, 3) . '/scripts/checkers/no_deepbind.c'];
        $library = Sandbox::path('puppet.so');
        $flags = ['-shared', '-fPIC', '-D_GNU_SOURCE=', '-o', $library];
        $compiler = new Process([Process::find('cc'), ...$flags, ...$sources, '-ldl']);
        return $compiler->wait() === 0 ? $library : throw new \RuntimeException($compiler->output());
    }

    private function startActor(string $puppet): Process
    {
        $ini = ['mcproxy.servers' => $this->address(), 'mcproxy.timeout' => patience() . 's'];
        // The model is of leases alone, and knows nothing of the guard's waits.
        $ini += ['error_log' => '/dev/null', 'mcproxy.guard_misses' => 0];
        $command = (new Php(ini: $ini + ['mcproxy.lease' => Weather::LEASE]))->command(PHP_BINARY);
        // The sanitizers' wrapper sets LD_PRELOAD itself, to what this process has.
        if (basename($command[0]) === 'sanitize') {
            array_splice($command, 1, 0, ['env', "LD_PRELOAD=$puppet:" . getenv('LD_PRELOAD')]);
        }
        // Actors are cut off in the middle of their work, which a leak check would hold against them.
        $environment = ['LD_PRELOAD' => $puppet, 'MCPROXY_PUPPET' => '1', 'MCPROXY_LEAKS' => '0'];
        return new Process([...$command, __DIR__ . '/actor.inc'], environment: $environment);
    }
}

/** The scheduler's end of a process that runs actor.inc under puppet.c. Times are in microseconds. */
final class Actor
{
    public const BORN = 'B';
    public const SENDS = 'S';
    public const SLEEPS = 'Z';

    public int $skew = 0;
    public int $wakesAt = 0;
    public bool $doomed = false;
    public ?Call $call = null;
    /** What it will send when it wakes. */
    public ?string $request = null;
    /** A key that get() told it to rebuild. */
    public ?string $owes = null;

    public function __construct(public readonly int $id, private Process $process)
    {
    }

    public function wake(int $now, int $random, bool $dies = false): void
    {
        $cue = pack('q4', 1000_000000 + $now, 1700000000_000000 + $now + $this->skew, $random, (int) $dies);
        fwrite($this->process->channel->socket, $cue);
    }

    /** Ends the process where it stands. A new one takes its place. */
    public function kill(): void
    {
        $this->wake(0, 0, dies: true);
        $this->next();
        $this->call = $this->request = $this->owes = null;
        $this->doomed = false;
        if ($this->process->output() !== '') {
            throw new \RuntimeException("An actor printed:\n{$this->process->output()}");
        }
    }

    /** @return array{string, mixed} an event and its detail */
    public function next(): array
    {
        try {
            return $this->process->channel->receive(patience());
        } catch (\UnderflowException $silence) {
            throw new \RuntimeException("An actor {$silence->getMessage()}:\n{$this->process->output()}");
        }
    }

    public function answer(array $answer): void
    {
        $this->process->channel->send($answer);
    }
}
