<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** A Service's side of one connection: splits what arrives into requests, and sends replies when they are due. */
final class Connection
{
    public bool $hung = false;
    private bool $awaitsHandshake;
    private string $input = '';
    /** @var \SplQueue<array{float, ?string}> when to send what; null closes the connection */
    private \SplQueue $output;

    /** @param resource $socket */
    public function __construct(public readonly mixed $socket)
    {
        stream_set_blocking($socket, false);
        stream_set_read_buffer($socket, 0);
        $this->awaitsHandshake = isset(stream_context_get_options($socket)['ssl']['local_cert']);
        $this->output = new \SplQueue();
    }

    /** Gives false once the client has gone. */
    public function read(): bool
    {
        if ($this->awaitsHandshake) {
            $outcome = @stream_socket_enable_crypto($this->socket, true, STREAM_CRYPTO_METHOD_TLS_SERVER);
            $this->awaitsHandshake = $outcome !== true;
            return $outcome !== false;
        }
        $this->input .= $bytes = (string) @fread($this->socket, 1 << 18);
        return $bytes !== '' || !feof($this->socket);
    }

    /** @return ?array{string, string} the first line of the next complete request, and the data block after it */
    public function nextRequest(): ?array
    {
        // A request in the binary protocol has no line to wait for.
        if (str_starts_with($this->input, "\x80")) {
            $this->input = "binary\r\n";
        }
        if (($end = strpos($this->input, "\n")) === false) {
            return null;
        }
        $line = rtrim(substr($this->input, 0, $end), "\r");
        $size = preg_match('/^(?:set|add|replace|append|prepend|cas)(?: +\S+){3} +(\d+)/', $line, $head)
            ? (int) $head[1] + 2
            : 0;
        if (strlen($this->input) < $end + 1 + $size) {
            return null;
        }
        $block = substr($this->input, $end + 1, $size);
        $this->input = substr($this->input, $end + 1 + $size);
        return [$line, $block];
    }

    /** Queues bytes to go out $delay seconds after those before them. */
    public function send(?string $bytes, float $delay = 0.0): void
    {
        $this->output[] = [max(now(), $this->output->isEmpty() ? 0 : $this->output->top()[0]) + $delay, $bytes];
    }

    public function close(): void
    {
        $this->hung = true;
        $this->send(null);
    }

    /** When there is next something to send. */
    public function due(): float
    {
        return $this->output->isEmpty() ? INF : $this->output->bottom()[0];
    }

    /** Sends what is due and fits. Gives false once the connection is over. */
    public function write(): bool
    {
        while ($this->due() <= now()) {
            [$due, $bytes] = $this->output->dequeue();
            if ($bytes === null || ($written = @fwrite($this->socket, $bytes)) === false) {
                return false;
            }
            if ($written < strlen($bytes)) {
                $this->output->unshift([$due, substr($bytes, $written)]);
                break;
            }
        }
        return true;
    }
}
