<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\{Cache, Memcached};
use McProxy\Tests\{OldNode, Php, SessionNode};

/** The rows of the comparison with php-memcached. A value is named as Data::values() takes it. */
final class Rows
{
    private const UNCHANGED = ['10 KB of rows' => 0.85, '100 KB of rows' => 0.35, '100 KB of HTML' => 0.55];
    private const READ = ['an int', '10 B of HTML', '1 KB of rows', '10 KB of HTML', '10 KB of objects',
        '100 KB of random bytes', '1 MB of rows', '1 MB of HTML'];
    private const WRITTEN = ['an int', '100 B of HTML', '10 KB of rows', '10 KB of objects', '100 KB of HTML',
        '100 KB of random bytes', '1 MB of HTML'];
    private const SMALL = '100 B of HTML';
    private const ARRAY = '1 KB of rows';
    private const SMALL_VERBS = [
        'Memcache' => ['miss', 'add', 'replace', 'delete', 'increment'],
        'MC' => ['miss', 'remember', 'add', 'delete', 'increment'],
        'Cache' => ['miss', 'remember', 'add', 'delete', 'increment', 'touch'],
    ];
    private const LEVEL = 1.05;
    private const KETAMA = [Memcached::OPT_LIBKETAMA_COMPATIBLE => true];

    /** @return array<string, list<Row>> by the title of their table */
    public static function tables(): array
    {
        return [
            'Gets of unchanged values, against the tuned peer' => [...self::unchangedValues()],
            'Gets of a value that keeps changing, against mcproxy.decoded_size = 0' => [...self::changingValues()],
            'Other calls, against the tuned peer' => [...self::otherCalls()],
            'Sets, against the peer with its default compression' => [...self::compression()],
            'Memcached, with the same options on both sides' => [...self::sameOptions()],
            "The PSR adapters, against Symfony's on the tuned peer" => [...self::adapters()],
            'Set-up and sessions' => [...self::setUp(), ...self::sessions()],
            'Against the userland class, a bare socket, and other settings' => [...self::others()],
        ];
    }

    public static function named(string $name): Row
    {
        return array_column(array_merge(...array_values(self::tables())), null, 'name')[$name];
    }

    private static function unchangedValues(): \Generator
    {
        foreach (Client::OURS as $class) {
            foreach ([false, true] as $inFpm) {
                foreach (self::UNCHANGED as $value => $target) {
                    yield self::tuned($class, 'get', $value, $target, inFpm: $inFpm);
                }
                yield self::tuned($class, 'getMulti', self::ARRAY, 0.5, inFpm: $inFpm);
            }
            foreach (self::READ as $value) {
                yield self::tuned($class, 'get', $value);
            }
        }
    }

    private static function changingValues(): \Generator
    {
        $php = static fn (string $client): Php
            => phpWithAllClients($client === 'mcproxy' ? [] : ['mcproxy.decoded_size' => 0]);
        foreach (Client::OURS as $class) {
            foreach ([[1, '100 KB of HTML'], [2, '10 KB of rows'], [3, '100 KB of rows']] as [$reads, $value]) {
                $call = static fn (): Call
                    => (new Verbs(Client::ours($class), Data::values($value)))->getChanging($reads);
                $clients = ['mcproxy' => $call, 'no copies' => $call];
                yield new Row("$class::get, $value, changed after $reads", $clients, 1.1, php: $php);
            }
        }
    }

    private static function otherCalls(): \Generator
    {
        foreach (Client::OURS as $class) {
            foreach (self::WRITTEN as $value) {
                yield self::tuned($class, 'set', $value);
            }
            foreach (self::SMALL_VERBS[$class] ?? [] as $verb) {
                yield self::tuned($class, $verb, self::SMALL);
            }
            foreach (['getMulti', 'setMulti', 'deleteMulti'] as $verb) {
                yield self::tuned($class, $verb, self::SMALL);
            }
            foreach ([8, 50] as $servers) {
                yield self::tuned($class, 'getMulti', self::SMALL, servers: $servers);
            }
            yield self::tuned($class, 'setMulti', self::SMALL, servers: 8);
        }
    }

    private static function compression(): \Generator
    {
        foreach (['100 KB of HTML' => 0.75, '100 KB of random bytes' => 0.4] as $value => $target) {
            yield self::same('set', $value, 'default compression', [], $target);
        }
    }

    private static function sameOptions(): \Generator
    {
        $verbs = ['get', 'miss', 'set', 'add', 'replace', 'cas', 'delete', 'touch', 'increment', 'getMulti', 'setMulti',
            'deleteMulti', 'getVersion', 'getStats'];
        foreach ($verbs as $verb) {
            yield self::same($verb, self::SMALL, 'same options', []);
        }
        foreach (['get', 'set'] as $verb) {
            foreach (['an int', '1 KB of rows', '3 KB of HTML', '10 KB of objects', '1 MB of HTML'] as $value) {
                yield self::same($verb, $value, 'same options', []);
            }
            yield self::same($verb, '10 KB of rows', 'same igbinary', Client::IGBINARY);
            yield self::same($verb, '100 KB of HTML', 'same uncompressed', Client::TUNINGS['uncompressed']);
            yield self::same($verb, self::SMALL, 'same ketama', self::KETAMA, servers: 50);
        }
        $unanswered = [Memcached::OPT_NOREPLY => true];
        $buffered = [Memcached::OPT_BUFFER_WRITES => true];
        yield self::same('setEach', self::SMALL, 'same NOREPLY', $unanswered);
        yield self::same('setEach', self::SMALL, 'same BUFFER_WRITES', $buffered);
        yield self::same('setEach', self::SMALL, 'same NOREPLY and BUFFER_WRITES', $unanswered + $buffered);
    }

    private static function adapters(): \Generator
    {
        $works = [['get', self::SMALL], ['get', '100 KB of rows'], ['set', self::SMALL], ['getMulti', self::ARRAY]];
        foreach (['PSR-6', 'PSR-16'] as $standard) {
            foreach ($works as [$verb, $value]) {
                $clients = ['mcproxy' => static fn (): Call => self::call(Client::adapter($standard), $verb, $value)];
                foreach (Client::TUNINGS as $tuning => $options) {
                    $clients[$tuning] = static fn (): Call => self::call(
                        Client::adapter($standard, Client::memcached(\Memcached::class, $options)),
                        $verb,
                        $value,
                    );
                }
                yield new Row(self::name($standard, $verb, $value), $clients);
            }
        }
    }

    private static function setUp(): \Generator
    {
        $atOnce = static fn (object $client, array $servers): bool => $client->addServers($servers);
        $oneByOne = static fn (object $client, array $servers): bool
            => !in_array(false, array_map(static fn (array $server) => $client->addServer(...$server), $servers), true);
        $ring = static fn (string $class, \Closure $add): \Closure => static function () use ($class, $add): Call {
            $servers = Client::servers();
            return new Call(static function () use ($class, $add, $servers): mixed {
                $client = new $class();
                return $client->setOptions(self::KETAMA) && $add($client, $servers) && $client->getServerByKey('key');
            });
        };
        foreach ([1 => null, 8 => null, 50 => 0.15] as $servers => $target) {
            foreach (['addServers' => $atOnce, 'addServer' => $oneByOne] as $method => $add) {
                $clients = ['mcproxy' => $ring(Memcached::class, $add)];
                $clients['addServers'] = $ring(\Memcached::class, $atOnce);
                yield new Row("new Memcached, ketama, $method of $servers", $clients, $target, $servers);
            }
        }

        $firstGet = static fn (\Closure $make): \Closure => static function () use ($make): Call {
            $make()->set('first', 'value');
            return new Call(static fn (): mixed => $make()->get('first'), static fn () => Cache::endRequest());
        };
        $persistent = static fn (string $class): \Closure => static function () use ($class): object {
            $client = new $class('kept');
            $client->isPristine() && $client->setOptions(self::KETAMA) && $client->addServers(Client::servers());
            return $client;
        };
        $makers = ['Memcached' => $persistent(Memcached::class), 'Cache' => static fn () => new Cache()];
        foreach ($makers as $class => $make) {
            foreach ([1, 50] as $servers) {
                $clients = ['mcproxy' => $firstGet($make), 'persistent' => $firstGet($persistent(\Memcached::class))];
                yield new Row("new $class and a get, on $servers", $clients, null, $servers);
            }
        }
    }

    private static function sessions(): \Generator
    {
        $visit = static fn (): Call => new Call(static function (): bool {
            session_id('visitor' . getmypid());
            session_start();
            $_SESSION['visits'] = ($_SESSION['visits'] ?? 0) + 1;
            return session_write_close();
        }, static fn () => Cache::endRequest());
        $php = static function (string $client, array $servers): Php {
            $ini = SessionNode::settings('memcached', $servers);
            $tuned = ['memcached.sess_persistent' => 1, 'memcached.sess_binary_protocol' => (int) ($client !== 'text')];
            return $client === 'mcproxy' ? Php::providing($ini, 'ffi') : phpWithAllClients($ini + $tuned);
        };
        foreach ([1, 100] as $servers) {
            $clients = array_fill_keys(['mcproxy', 'text', 'binary'], $visit);
            yield new Row("A session, on $servers", $clients, 1.0, $servers, php: $php);
        }
    }

    private static function others(): \Generator
    {
        $mc = static fn (string $verb, string $value): \Closure
            => static fn (): Call => self::call(new \MC(), $verb, $value);
        foreach (['get', 'set'] as $verb) {
            foreach ([self::SMALL, '10 KB of rows', '100 KB of HTML'] as $value) {
                $userland = static fn (): Call => self::call(new OldNode(...Client::servers()[0]), $verb, $value);
                $clients = ['mcproxy' => $mc($verb, $value), 'userland' => $userland];
                yield new Row(self::name('MC', $verb, $value) . ', against userland', $clients);
            }
        }
        foreach ([self::SMALL, '100 KB of HTML'] as $value) {
            $bare = static fn (): Call => (new BareSocket(...Client::servers()[0]))->get(Data::values($value));
            $clients = ['mcproxy' => $mc('get', $value), 'bare socket' => $bare];
            yield new Row(self::name('MC', 'get', $value) . ', against the floor', $clients);
        }

        $settings = [['MC', 'get', 'local_ttl', 1], ['Memcached', 'get', 'guard_misses', 0],
            ['Memcached', 'get', 'transport', 'libmemcached'], ['Memcached', 'getMulti', 'transport', 'libmemcached']];
        foreach ($settings as [$class, $verb, $setting, $choice]) {
            $call = static fn (): Call => self::call(Client::ours($class), $verb, self::SMALL);
            $php = static fn (string $client): Php
                => phpWithAllClients($client === 'mcproxy' ? ["mcproxy.$setting" => $choice] : []);
            $name = self::name($class, $verb, self::SMALL) . ", $setting = $choice";
            yield new Row($name, ['mcproxy' => $call, 'the default' => $call], php: $php);
        }
    }

    private static function tuned(
        string $class,
        string $verb,
        string $value,
        ?float $target = null,
        int $servers = 1,
        bool $inFpm = false,
    ): Row {
        $clients = ['mcproxy' => static fn (): Call => self::call(Client::ours($class), $verb, $value)];
        $tunings = in_array($verb, ['setMulti', 'deleteMulti'], true) ? Client::BATCH_TUNINGS : Client::TUNINGS;
        foreach ($tunings as $tuning => $options) {
            $clients[$tuning] = self::memcached(\Memcached::class, $options, $verb, $value);
        }
        $name = self::name($class, $verb, $value, $servers) . ($inFpm ? ', in FPM' : '');
        return new Row($name, $clients, $target, $servers, $inFpm);
    }

    private static function same(
        string $verb,
        string $value,
        string $label,
        array $options,
        float $target = self::LEVEL,
        int $servers = 1,
    ): Row {
        return new Row(self::name('Memcached', $verb, $value, $servers) . ", $label", [
            'mcproxy' => self::memcached(Memcached::class, $options, $verb, $value),
            'php-memcached' => self::memcached(\Memcached::class, $options, $verb, $value),
        ], $target, $servers);
    }

    private static function memcached(string $class, array $options, string $verb, string $value): \Closure
    {
        return static fn (): Call => self::call(Client::memcached($class, $options), $verb, $value);
    }

    private static function call(object $client, string $verb, string $value): Call
    {
        return (new Verbs($client, Data::values($value, self::batchSize($verb))))->$verb();
    }

    private static function batchSize(string $verb): ?int
    {
        return $verb === 'setEach' ? 20 : (str_ends_with($verb, 'Multi') ? 100 : null);
    }

    private static function name(string $class, string $verb, string $value, int $servers = 1): string
    {
        $size = self::batchSize($verb);
        $hasValue = !in_array($verb, ['miss', 'increment', 'getVersion', 'getStats'], true);
        return "$class::$verb" . ($hasValue ? ', ' . ($size ? "$size x " : '') . $value : '')
            . ($servers > 1 ? ", on $servers" : '');
    }
}
