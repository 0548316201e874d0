<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

use McProxy\Tests\Sandbox;
use McProxy\Tests\Server;

/** The network between the site and a server. It moves bytes only when forward() is called. */
final class Link
{
    public readonly int $port;
    /** @var ?resource */
    private $listener = null;
    /** @var array<int, array{resource, resource}> by the id of a socket: that socket, and where its bytes go */
    private array $routes = [];
    /** @var ?array{string, \Closure} */
    private ?array $trap = null;

    public function __construct(private Server $server)
    {
        $this->port = Sandbox::port();
    }

    /** A process that starts while the link is open inherits its sockets, and keeps them open through a cut. */
    public function open(): void
    {
        $this->listener = stream_socket_server("tcp://127.0.0.1:$this->port", context: self::context());
    }

    /** Resets every connection, and refuses new ones. */
    public function cut(): void
    {
        fclose($this->listener);
        foreach ($this->routes as [$socket]) {
            socket_set_option(socket_import_stream($socket), SOL_SOCKET, SO_LINGER, ['l_onoff' => 1, 'l_linger' => 0]);
            fclose($socket);
        }
        [$this->listener, $this->routes] = [null, []];
    }

    /** Runs the action once, when all bytes before the pattern have been forwarded and none after. */
    public function interrupt(string $pattern, \Closure $action): void
    {
        $this->trap = [$pattern, $action];
    }

    /** @return list<resource> */
    public function sockets(): array
    {
        return $this->listener ? [$this->listener, ...array_column($this->routes, 0)] : [];
    }

    /** @param list<resource> $readable of which those that are not the link's are left alone */
    public function forward(array $readable): void
    {
        foreach ($readable as $socket) {
            if ($socket === $this->listener) {
                $client = stream_socket_accept($socket);
                $server = stream_socket_client($this->server->uri(), context: self::context());
                $this->routes += [(int) $client => [$client, $server], (int) $server => [$server, $client]];
            } elseif (isset($this->routes[(int) $socket])) {
                $this->copy(...$this->routes[(int) $socket]);
            }
        }
    }

    private function copy(mixed $from, mixed $to): void
    {
        $bytes = (string) @stream_socket_recvfrom($from, 1 << 16);
        if ($bytes === '') {
            unset($this->routes[(int) $from], $this->routes[(int) $to]);
            fclose($from);
            fclose($to);
            return;
        }
        if ($this->trap && preg_match($this->trap[0], $bytes, $match, PREG_OFFSET_CAPTURE)) {
            [[, $action], $this->trap] = [$this->trap, null];
            fwrite($to, substr($bytes, 0, $match[0][1]));
            $action();
            $bytes = substr($bytes, $match[0][1]);
        }
        @fwrite($to, $bytes);
    }

    private static function context(): mixed
    {
        return stream_context_create(['socket' => ['tcp_nodelay' => true, 'backlog' => 128]]);
    }
}
