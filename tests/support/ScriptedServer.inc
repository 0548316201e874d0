<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** A server written in PHP: the test's handle on a Service that runs in another process. */
abstract class ScriptedServer extends CacheServer
{
    /** @param class-string<Service> $service */
    protected static function serving(string $service, string ...$arguments): static
    {
        $port = Sandbox::port();
        $php = (new Php([], ['memory_limit' => -1]))->command(PHP_BINARY);
        $tlsPort = Tls::port();
        $ports = [$port => null] + ($tlsPort ? [$tlsPort => Tls::certificate()] : []);
        $command = [...$php, __DIR__ . '/programs/service.inc', $service, json_encode($ports), ...$arguments];
        return new static($command, '127.0.0.1', $port, $tlsPort);
    }

    /** @return list<string> the first line of each request since the last call */
    public function requests(): array
    {
        return $this->call('takeRequests');
    }

    /** @return list<string> the command words seen since the start, sorted */
    public function commands(): array
    {
        return $this->call('commands');
    }

    /** How many connections it has accepted. */
    public function connections(): int
    {
        return $this->call('accepted');
    }

    /** Asks over the channel, since a probe would count as a connection. */
    protected function isListening(): bool
    {
        return $this->connections() >= 0;
    }

    protected function call(string $method, mixed ...$arguments): mixed
    {
        $this->process->channel->send([$method, $arguments]);
        try {
            return $this->process->channel->receive(patience());
        } catch (\UnderflowException $silence) {
            throw new \RuntimeException(static::class . " {$silence->getMessage()}:\n{$this->process->output()}");
        }
    }
}
