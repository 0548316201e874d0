<?php

declare(strict_types=1);

namespace McProxy\Bench;

/** The floor: a request made beforehand, and a reply that is read and not parsed. Nothing is compressed. */
final class BareSocket
{
    private \Socket $socket;

    public function __construct(string $host, int $port)
    {
        $this->socket = socket_create(AF_INET, SOCK_STREAM, SOL_TCP);
        socket_set_option($this->socket, SOL_TCP, TCP_NODELAY, 1);
        socket_connect($this->socket, $host, $port);
    }

    /** @param list<string> $values */
    public function get(array $values): Call
    {
        $requests = [];
        foreach ($values as $number => $value) {
            $this->exchange("set bare.$number 0 0 " . strlen($value) . "\r\n$value\r\n");
            $requests[] = "get bare.$number\r\n";
        }
        return new Call(fn (int $call): bool => $this->exchange($requests[$call % count($requests)]));
    }

    /** True if the request was met: something was stored, or found. */
    private function exchange(string $request): bool
    {
        socket_write($this->socket, $request);
        $part = socket_read($this->socket, 1 << 17);
        if ($part[0] !== 'V') {
            return $part === "STORED\r\n";
        }
        while (!str_ends_with($part, "END\r\n")) {
            $part = substr($part, -4) . socket_read($this->socket, 1 << 17);
        }
        return true;
    }
}
