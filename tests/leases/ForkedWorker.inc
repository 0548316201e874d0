<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** As a Worker, but forked by a PHP master on the command line, as Workerman's are. */
final class ForkedWorker extends Runner
{
    private int $pid;

    /** @return list<self> all the workers of a new master, which ends with the last of them */
    public static function pool(int $size, Php $php = new Php()): array
    {
        $listener = stream_socket_server($uri = 'unix://' . Sandbox::path('channel.sock'));
        $program = __DIR__ . '/../support/programs/worker.inc';
        $paths = array_map(static fn (string $path) => var_export($path, true), [$uri, $program]);
        $master = $php->start(Sandbox::file('master.php', vsprintf(<<<'PHP'
            <?php
            define('MCPROXY_CHANNEL', %s);
            for ($forked = 0; $forked < %3$d; $forked++) {
                if (pcntl_fork() === 0) {
                    require %2$s;
                    exit;
                }
            }
            while (pcntl_wait($status) > 0) {
            }
            PHP, [...$paths, $size])));

        $accept = static fn () => new self($master, new Channel(stream_socket_accept($listener, patience())));
        return array_map($accept, range(1, $size));
    }

    private function __construct(private Process $master, Channel $channel)
    {
        $this->channel = $channel;
        $this->pid = $this->run('return getmypid();');
    }

    public function kill(): void
    {
        $this->ended = true;
        (new Process([Process::find('sh'), '-c', "kill -9 $this->pid"]))->wait();
    }

    /** Ends the worker once its code has returned. */
    public function close(): void
    {
        $this->channel->hangUp();
        stream_get_contents($this->channel->socket);
        $this->expectSilence();
    }

    protected function output(): string
    {
        return $this->master->output();
    }
}
