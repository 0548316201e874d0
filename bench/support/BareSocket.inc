<?php

declare(strict_types=1);

namespace McProxy\Bench;

/** The floor: a request made beforehand, and a reply that is read and not parsed. Nothing is compressed. */
final class BareSocket
{
    private \Socket $socket;

    public function __construct()
    {
        $this->socket = socket_create(AF_INET, SOCK_STREAM, SOL_TCP);
        socket_set_option($this->socket, SOL_TCP, TCP_NODELAY, 1);
        socket_connect($this->socket, MEMCACHE_HOST, MEMCACHE_PORT);
    }

    public static function setRequest(string $key, mixed $value): string
    {
        $bytes = is_string($value) ? $value : serialize($value);
        return "set $key 0 3600 " . strlen($bytes) . "\r\n$bytes\r\n";
    }

    /** True if the request was met: something was stored, or found. */
    public function exchange(string $request): bool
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
