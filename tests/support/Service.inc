<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** The event loop behind a ScriptedServer, which may call any public method. One request runs at a time. */
abstract class Service
{
    /** @var array<string, resource> */
    protected array $listeners = [];
    /** @var array<int, Connection> */
    private array $connections = [];
    /** @var array<int, ?array{file: string, key: string}> with a certificate, a port speaks TLS */
    private array $ports;
    private int $accepted = 0;
    private array $requests = [];
    private array $commands = [];

    /** @param string $block the data that followed the line, with its line end */
    abstract protected function answer(Connection $connection, string $line, string $block): void;

    /** Returns by an UnderflowException, when the test has gone. */
    public function serve(array $ports, Channel $test): never
    {
        $this->ports = $ports;
        $this->listen();
        while (true) {
            $ready = $this->select($test);
            foreach (array_intersect_key($this->listeners, $ready) as $listener) {
                $this->connections[++$this->accepted] = new Connection(stream_socket_accept($listener));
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
        array_map(fclose(...), array_splice($this->listeners, 0));
        foreach ($this->connections as $connection) {
            $connection->close();
        }
    }

    protected function listen(): void
    {
        foreach ($this->ports as $port => $certificate) {
            $address = "tcp://127.0.0.1:$port";
            $this->listeners[$address] ??= stream_socket_server($address, context: stream_context_create([
                'socket' => ['tcp_nodelay' => true, 'backlog' => 256],
                'ssl' => [
                    'local_cert' => $certificate['file'] ?? null,
                    'local_pk' => $certificate['key'] ?? null,
                    'verify_peer' => false,
                ],
            ]));
        }
    }

    /** Waits for input or for a reply to fall due, and gives the sockets that have input. */
    private function select(Channel $test): array
    {
        $read = ['test' => $test->socket] + $this->listeners;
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
