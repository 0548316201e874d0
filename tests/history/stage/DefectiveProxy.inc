<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

use McProxy\Tests\{CacheServer, Php, Sandbox};

/** Stands before a server, and gives it a Defect. */
final class DefectiveProxy extends CacheServer
{
    public static function before(CacheServer $server, Defect $defect): self
    {
        $port = Sandbox::port();
        $arguments = [__DIR__ . '/proxy.inc', (string) $port, (string) $server->port, $defect->name];
        return new self([...(new Php([]))->command(PHP_BINARY), ...$arguments], '127.0.0.1', $port);
    }
}
