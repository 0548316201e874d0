<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** stunnel, running the configuration in examples/ with a test's addresses and authority. */
final class Stunnel extends CacheServer
{
    /** The name that the example expects in a server's certificate. */
    public const NAME = 'cache1.example.com';

    public static function before(Server $server, Certificate $authority): self
    {
        $port = Sandbox::port();
        $ours = ['accept' => "127.0.0.1:$port", 'connect' => $server->address(), 'CAfile' => $authority->file];

        // Only root may change its user.
        $text = file_get_contents(__DIR__ . '/../../examples/stunnel/memcached.conf');
        $text = preg_replace('/^set[ug]id = .*/m', '', $text);
        foreach ($ours as $option => $value) {
            $text = preg_replace("/^$option = .*/m", "$option = $value", $text, count: $count);
            if ($count === 0) {
                throw new \RuntimeException("The example does not set $option");
            }
        }
        return new self([Process::find('stunnel'), Sandbox::file('stunnel.conf', $text)], '127.0.0.1', $port);
    }
}
