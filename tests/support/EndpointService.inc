<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** The far end of Endpoint. */
final class EndpointService extends Service
{
    private string $reply = '';

    public function setReply(string $bytes): void
    {
        $this->reply = $bytes;
    }

    protected function answer(Connection $connection, string $line, string $block): void
    {
        $connection->send($line === 'config get cluster' ? $this->reply : "ERROR\r\n");
    }
}
