<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** The far end of Endpoint. */
final class EndpointService extends Service
{
    private string $reply = '';
    private float $delay = 0;

    public function setReply(string $bytes): void
    {
        $this->reply = $bytes;
    }

    public function setDelay(float $seconds): void
    {
        $this->delay = $seconds;
    }

    protected function answer(Connection $connection, string $line, string $block): void
    {
        $connection->send($line === 'config get cluster' ? $this->reply : "ERROR\r\n", $this->delay);
    }
}
