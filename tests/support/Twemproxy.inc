<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** twemproxy (nutcracker), spreading keys over memcached servers. */
final class Twemproxy extends CacheServer
{
    public static function before(CacheServer ...$servers): self
    {
        $port = Sandbox::port();
        $list = implode("\n", array_map(static fn (Server $server) => "    - {$server->address()}:1", $servers));
        $configuration = Sandbox::file('nutcracker.yml', "pool:\n  listen: 127.0.0.1:$port\n  servers:\n$list\n");

        return new self([
            Process::find('nutcracker'),
            "--conf-file=$configuration",
            '--output=/dev/stderr',
            '--pid-file=' . Sandbox::path('nutcracker.pid'),
            '--stats-addr=127.0.0.1',
            '--stats-port=' . Sandbox::port(),
        ], '127.0.0.1', $port);
    }
}
