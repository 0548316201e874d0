<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** As a Worker, but a request that holds one process of an FPM pool until it is closed. */
final class FpmWorker extends Runner
{
    private string $log;
    private int $pid;
    /** @var resource kept open, or nginx would end the request */
    private $request;

    public function __construct(Fpm $fpm)
    {
        $this->log = Sandbox::file('output');
        $listener = stream_socket_server($uri = 'unix://' . Sandbox::path('channel.sock'));
        $paths = [$uri, $this->log, __DIR__ . '/programs/worker.inc'];
        $fpm->page($page = basename($this->log) . '.php', vsprintf(<<<'PHP'
            define('MCPROXY_CHANNEL', %s);
            ob_start(function (string $text): string {
                file_put_contents(%s, $text, FILE_APPEND);
                return '';
            }, 1);
            set_time_limit(0);
            require %s;
            PHP, array_map(static fn (string $path) => var_export($path, true), $paths)));

        $this->request = stream_socket_client($fpm->nginx->uri());
        fwrite($this->request, "GET /$page HTTP/1.0\r\n\r\n");
        $this->channel = new Channel(stream_socket_accept($listener, patience()));
        $this->pid = $this->run('return getmypid();');
    }

    public function kill(): void
    {
        $this->ended = true;
        (new Process([Process::find('sh'), '-c', "kill -9 $this->pid"]))->wait();
        $this->awaitEnd();
    }

    /** Ends the request once its code has returned, which frees its process for another. */
    public function close(): void
    {
        $this->channel->hangUp();
        $this->awaitEnd();
    }

    protected function output(): string
    {
        return file_get_contents($this->log);
    }

    private function awaitEnd(): void
    {
        stream_get_contents($this->channel->socket);
        $this->expectSilence();
    }
}
