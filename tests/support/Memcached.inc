<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** A real memcached. The options are its own: '-C' turns CAS off, '-I', '2m' allows larger items. */
final class Memcached extends CacheServer
{
    public static function start(string ...$options): self
    {
        return self::onLoopback('127.0.0.1', $options);
    }

    public static function onIpv6(string ...$options): self
    {
        return self::onLoopback('::1', $options);
    }

    public static function onSocket(string ...$options): self
    {
        $path = Sandbox::path('memcached.sock');
        return new self(self::command('-s', $path, ...$options), $path, 0);
    }

    /** One that takes only this user, by SASL. */
    public static function withSasl(string $username, string $password, string ...$options): self
    {
        $directory = Sandbox::directory('sasl');
        file_put_contents("$directory/memcached.conf", "mech_list: plain\nsasldb_path: $directory/users\n");
        $script = 'printf %s "$1" | "$0" -p -c -a memcached -f "$2" "$3"';
        $program = Process::find('saslpasswd2');
        $adding = new Process(['sh', '-c', $script, $program, $password, "$directory/users", $username]);
        if ($adding->wait() !== 0) {
            throw new \RuntimeException("saslpasswd2 failed:\n{$adding->output()}");
        }
        putenv("SASL_CONF_PATH=$directory");
        return self::start('-S', ...$options);
    }

    private static function onLoopback(string $host, array $options): self
    {
        $port = Sandbox::port();
        if ($host === '127.0.0.1' && !array_intersect(['-Z', '-S'], $options) && $tlsPort = Tls::port()) {
            ['file' => $file, 'key' => $key] = (array) Tls::certificate();
            $tls = ['-Z', '-o', "ssl_chain_cert=$file,ssl_key=$key,ssl_ca_cert=$file,ssl_verify_mode=2"];
            $command = self::command('-l', "notls:$host:$port", '-l', "$host:$tlsPort", ...$tls, ...$options);
            return new self($command, $host, $port, $tlsPort);
        }
        return new self(self::command('-l', $host, '-p', (string) $port, ...$options), $host, $port);
    }

    /** Tests give slab_chunk_max in bytes. From 1.6.24, memcached takes it in kilobytes. */
    public static function inItsUnits(string $option): string
    {
        if (!preg_match('/^slab_chunk_max=(\d+)$/', $option, $match)) {
            return $option;
        }
        $asking = new Process([Process::find('memcached'), '-V']);
        $asking->wait();
        $version = sscanf($asking->output(), 'memcached %s')[0];
        return version_compare($version, '1.6.24', '<') ? $option : 'slab_chunk_max=' . intdiv((int) $match[1], 1024);
    }

    private static function command(string ...$options): array
    {
        $options = array_map(self::inItsUnits(...), $options);
        // A real server does not queue for a processor behind its clients. Only root may raise a priority.
        $priority = fileowner('/proc/self') === 0 ? ['nice', '-n', '-15'] : [];
        // memcached demands -u of root, and ignores it for anyone else.
        return [...$priority, Process::find('memcached'), '-u', 'root', '-U', '0', '-t', '2', ...$options];
    }
}
