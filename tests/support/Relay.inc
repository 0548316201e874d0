<?php

declare(strict_types=1);

namespace McProxy\Tests;

/**
 * Forwards bytes to a server on 127.0.0.1, and counts round trips. A trip is a reply that follows something that the
 * client sent, so commands that are sent together are one.
 */
final class Relay extends CacheServer
{
    private static ?string $program = null;

    /** @param float $delay seconds added to each round trip */
    public static function before(CacheServer $server, float $delay = 0.0): self
    {
        if ($server->host !== '127.0.0.1') {
            throw new \InvalidArgumentException("Cannot relay to {$server->address()}, which is not on 127.0.0.1");
        }
        $port = Sandbox::port();
        $arguments = array_map(strval(...), [$port, $server->port, (int) round($delay * 1e6)]);
        return new self([self::$program ??= self::compile(), ...$arguments], '127.0.0.1', $port);
    }

    /** The round trips on all connections since the last call. */
    public function trips(): int
    {
        $socket = $this->process->channel->socket;
        fwrite($socket, '?');
        return (int) (fgets($socket) ?: throw new \RuntimeException("The relay ended:\n{$this->process->output()}"));
    }

    /** The round trips on all connections while the work runs. */
    public function tripsOf(callable $work): int
    {
        $this->trips();
        $work();
        return $this->trips();
    }

    private static function compile(): string
    {
        $program = Sandbox::path('relay');
        $compiler = new Process([Process::find('cc'), '-pthread', '-o', $program, __DIR__ . '/programs/relay.c']);
        return $compiler->wait() === 0 ? $program : throw new \RuntimeException($compiler->output());
    }
}
