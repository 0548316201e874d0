<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** The far end of MemCachier. */
final class MemCachierService extends Service
{
    /** @var \WeakMap<Connection, Client> of those that have logged in */
    private \WeakMap $clients;

    public function __construct(private string $uri, private string $username, private string $password)
    {
        $this->clients = new \WeakMap();
    }

    protected function answer(Connection $connection, string $line, string $block): void
    {
        if (isset($this->clients[$connection]) && str_ends_with(rtrim($line), ' noreply')) {
            $this->clients[$connection]->send("$line\r\n$block");
        } elseif (isset($this->clients[$connection])) {
            $connection->send($this->clients[$connection]->request("$line\r\n$block"));
        } elseif (str_starts_with($line, "set $this->username ") && $block === "$this->password\r\n") {
            $this->clients[$connection] = new Client($this->uri);
            $connection->send("STORED\r\n");
        } else {
            $connection->send("CLIENT_ERROR authentication failure\r\n");
            $connection->close();
        }
    }
}
