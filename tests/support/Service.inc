<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** The event loop behind a ScriptedServer, which may call any public method. One request runs at a time. */
abstract class Service
{
    /** @var ?resource */
    private $listener = null;
    /** @var array<int, Connection> */
    private array $connections = [];
    private int $port;
    private int $accepted = 0;
    private array $requests = [];
    private array $commands = [];

    /** @param string $block the data that followed the line, with its line end */
    abstract protected function answer(Connection $connection, string $line, string $block): void;

    /** Returns by an UnderflowException, when the test has gone. */
    public function serve(int $port, Channel $test): never
    {
        $this->port = $port;
        $this->listen();
        while (true) {
            $ready = $this->select($test);
            if (isset($ready['listener'])) {
                $this->connections[++$this->accepted] = new Connection(stream_socket_accept($this->listener));
            }
            foreach ($this->connections as $id => $connection) {
                if ((isset($ready[$id]) && !$this->receive($connection)) || !$connection->write()) {
                    unset($this->connections[$id]);
                    stream_socket_shutdown($connection->socket, STREAM_SHUT_RDWR);
                }
            }
            // The test is answered last, so that it sees the requests that were sent before it asked.
            if (array_keys($ready) === ['test']) {
                [$method, $arguments] = $test->receive();
                $test->send($this->$method(...$arguments));
            }
        }
    }

    public function takeRequests(): array
    {
        return array_splice($this->requests, 0);
    }

    public function commands(): array
    {
        ksort($this->commands);
        return array_keys($this->commands);
    }

    public function accepted(): int
    {
        return $this->accepted;
    }

    public function refuse(): void
    {
        if ($this->listener !== null) {
            fclose($this->listener);
            $this->listener = null;
        }
        foreach ($this->connections as $connection) {
            $connection->close();
        }
    }

    protected function listen(): void
    {
        $options = stream_context_create(['socket' => ['tcp_nodelay' => true, 'backlog' => 256]]);
        $this->listener ??= stream_socket_server("tcp://127.0.0.1:$this->port", context: $options);
    }

    /** Waits for input or for a reply to fall due, and gives the sockets that have input. */
    private function select(Channel $test): array
    {
        $read = array_filter(['test' => $test->socket, 'listener' => $this->listener]);
        $write = [];
        $wait = 1.0;
        foreach ($this->connections as $id => $connection) {
            $read[$id] = $connection->socket;
            if (($left = $connection->due() - now()) <= 0) {
                $write[] = $connection->socket;
            } else {
                $wait = min($wait, $left);
            }
        }
        stream_select($read, $write, $none, 0, (int) ($wait * 999999));
        return $read;
    }

    private function receive(Connection $connection): bool
    {
        $open = $connection->read();
        while ([$line, $block] = $connection->nextRequest()) {
            if ($line === 'quit') {
                $connection->close();
                continue;
            }
            $this->requests[] = $line;
            $this->commands[explode(' ', $line, 2)[0]] = true;
            if (!$connection->hung) {
                $this->answer($connection, $line, $block);
            }
        }
        return $open;
    }
}
