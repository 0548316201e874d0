<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** twemproxy (nutcracker), spreading keys over memcached servers. */
final class Twemproxy extends CacheServer
{
    public static function before(CacheServer ...$servers): self
    {
        return self::withConnections(1, ...$servers);
    }

    /** With more than one connection to each server, a client's requests can overtake each other. */
    public static function withConnections(int $connections, CacheServer ...$servers): self
    {
        $port = Sandbox::port();
        $list = implode("\n", array_map(static fn (Server $one) => "    - {$one->clearAddress()}:1", $servers));
        $configuration = Sandbox::file('nutcracker.yml', <<<YAML
            pool:
              listen: 127.0.0.1:$port
              server_connections: $connections
              servers:
            $list

            YAML);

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
