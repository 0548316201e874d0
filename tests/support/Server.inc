<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** A server process on loopback or a Unix socket. It runs until the test ends. */
abstract class Server
{
    protected const STOP_SIGNAL = Process::KILL;
    protected const ENVIRONMENT = [];

    public Process $process;

    /**
     * @param list<string> $command
     * @param string $host an IP address, or with port 0 the path of a socket
     * @param ?int $tlsPort see Tls
     */
    protected function __construct(
        private array $command,
        public readonly string $host,
        public readonly int $port,
        public readonly ?int $tlsPort = null,
    ) {
        $this->launch();
    }

    /** The address as mcproxy.servers takes it. */
    public function address(): string
    {
        return $this->tlsPort ? "tls://$this->host:$this->tlsPort" : $this->clearAddress();
    }

    /** As findServer() gives it. */
    public function name(): string
    {
        return str_replace('tls://', '', $this->address());
    }

    public function clearAddress(): string
    {
        return match (true) {
            $this->port === 0 => $this->host,
            str_contains($this->host, ':') => "[$this->host]:$this->port",
            default => "$this->host:$this->port",
        };
    }

    /** The address as PHP's streams take it. */
    public function uri(): string
    {
        return ($this->port === 0 ? 'unix://' : 'tcp://') . $this->clearAddress();
    }

    public function stop(): void
    {
        $this->process->stop();
    }

    /** Starts afresh at the same address, whether it was running or not. */
    public function restart(): void
    {
        $wasOut = !$this->process->isRunning();
        $this->stop();
        $this->launch();
        if ($wasOut) {
            awaitRetry();
        }
    }

    /** While paused, the server accepts connections and answers nothing. */
    public function pause(): void
    {
        $this->process->pause();
    }

    public function resume(): void
    {
        $this->process->resume();
    }

    protected function isListening(): bool
    {
        return @stream_socket_client($this->uri()) !== false;
    }

    private function launch(): void
    {
        $this->process = new Process($this->command, static::STOP_SIGNAL, static::ENVIRONMENT);
        waitFor(static::class . ' to listen', fn () => $this->process->isRunning()
            ? $this->isListening()
            : throw new \RuntimeException(static::class . " did not start:\n{$this->process->output()}"));
    }
}
