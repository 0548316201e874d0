<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** Carries PHP values between a process and its child. */
final class Channel
{
    /** @param resource $socket */
    public function __construct(public readonly mixed $socket)
    {
    }

    /** Only the command line can open a descriptor, so an FpmWorker is given an address. */
    public static function toParent(): self
    {
        static $channel;
        return $channel ??= new self(
            defined('MCPROXY_CHANNEL') ? stream_socket_client(MCPROXY_CHANNEL) : fopen('php://fd/3', 'r+'),
        );
    }

    /** Sending to a process that has ended is no error: the next receive() finds out. */
    public function send(mixed $value): void
    {
        $bytes = serialize($value);
        @fwrite($this->socket, pack('N', strlen($bytes)) . $bytes);
    }

    /** @throws \UnderflowException if the other side has gone, or stays silent for too long */
    public function receive(int $timeout = 86400): mixed
    {
        stream_set_timeout($this->socket, $timeout);
        return unserialize($this->read(unpack('N', $this->read(4))[1]));
    }

    public function isReadable(): bool
    {
        $sockets = [$this->socket];
        return stream_select($sockets, $none, $none, 0) > 0;
    }

    /** Unlike closing, this reaches the other side even if a fork shares the socket. */
    public function hangUp(): void
    {
        stream_socket_shutdown($this->socket, STREAM_SHUT_WR);
    }

    private function read(int $length): string
    {
        for ($bytes = ''; strlen($bytes) < $length; $bytes .= $more) {
            if (($more = (string) @fread($this->socket, $length - strlen($bytes))) === '') {
                throw new \UnderflowException(feof($this->socket) ? 'ended' : 'did not answer');
            }
        }
        return $bytes;
    }
}
