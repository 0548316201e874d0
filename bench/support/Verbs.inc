<?php

declare(strict_types=1);

namespace McProxy\Bench;

use McProxy\Memcache;
use McProxy\Tests\OldNode;
use Psr\Cache\CacheItemPoolInterface;
use Psr\SimpleCache\CacheInterface;

/** Each verb as a call on any client that has it. A read's answers are checked before it is timed. */
final class Verbs
{
    private const TTL = 3600;

    /** @var list<string> one for each value */
    private array $keys;

    /** @param list<mixed> $values */
    public function __construct(private object $client, private array $values)
    {
        // Clients share servers, and so have keys of their own, all of one length.
        $prefix = bin2hex(random_bytes(3));
        $this->keys = array_map(static fn (int $number): string => "$prefix.item.$number", array_keys($values));
    }

    public function get(): Call
    {
        $this->fill();
        $get = $this->getter();
        foreach ($this->values as $number => $value) {
            $get($number) == $value ?: throw new \RuntimeException($this->client::class . ' gave a wrong value');
        }
        return new Call($get);
    }

    /** Gets of one key, whose value is replaced after every few. */
    public function getChanging(int $reads): Call
    {
        [$set, $get, $key, $values] = [$this->setter(), $this->getter(), $this->keys[0], $this->values];
        return new Call(static function () use ($get, $reads): mixed {
            for ($read = 0; $read < $reads; $read++) {
                $value = $get(0);
            }
            return $value;
        }, static function (int $call) use ($set, $key, $values): void {
            $value = $values[$call % count($values)];
            $set($key, is_array($value) ? [...$value, $call] : "$value$call");
        });
    }

    public function remember(): Call
    {
        $this->fill();
        [$client, $keys, $count] = [$this->client, $this->keys, count($this->keys)];
        $build = static fn (): never => throw new \LogicException('remember() missed');
        return $client instanceof \Memcached ? $this->get() : new Call(
            static fn (int $call): mixed => $client->remember($keys[$call % $count], self::TTL, $build),
        );
    }

    public function miss(): Call
    {
        $get = $this->getter();
        return new Call(static fn (int $call): bool => !$get($call));
    }

    public function set(): Call
    {
        [$set, $keys, $values, $count] = [$this->setter(), $this->keys, $this->values, count($this->keys)];
        return new Call(static fn (int $call): bool => $set($keys[$call % $count], $values[$call % $count]));
    }

    public function replace(): Call
    {
        $this->fill();
        [$client, $key, $value] = [$this->client, $this->keys[0], $this->values[0]];
        return new Call(static fn (): bool => $client->replace($key, $value));
    }

    public function add(): Call
    {
        [$client, $key, $value] = [$this->client, $this->keys[0], $this->values[0]];
        return new Call(static fn (int $call): bool => $client->add("$key.$call", $value));
    }

    public function delete(): Call
    {
        [$client, $set, $key, $value] = [$this->client, $this->setter(), $this->keys[0], $this->values[0]];
        return new Call(static fn (): bool => $client->delete($key), static fn (): bool => $set($key, $value));
    }

    public function touch(): Call
    {
        $this->fill();
        [$client, $key] = [$this->client, $this->keys[0]];
        return new Call(static fn (int $call): bool => $client->touch($key, self::TTL + $call % 100));
    }

    public function increment(): Call
    {
        [$client, $key] = [$this->client, $this->keys[0]];
        $this->setter()($key, 1);
        return new Call(static fn (): mixed => $client->increment($key));
    }

    /** With the get that gives its token. */
    public function cas(): Call
    {
        $this->fill();
        [$client, $key, $value] = [$this->client, $this->keys[0], $this->values[0]];
        return new Call(
            static fn (): bool => $client->cas($client->get($key, null, $client::GET_EXTENDED)['cas'], $key, $value),
        );
    }

    public function getMulti(): Call
    {
        $this->fill();
        [$client, $keys] = [$this->client, $this->keys];
        $get = match (true) {
            $client instanceof Memcache => static fn (): array => $client->get($keys),
            $client instanceof CacheInterface => static fn (): array => [...$client->getMultiple($keys)],
            $client instanceof CacheItemPoolInterface => static fn (): array
                => array_map(static fn (object $item): mixed => $item->get(), [...$client->getItems($keys)]),
            default => static fn (): array => $client->getMulti($keys),
        };
        $get() == array_combine($keys, $this->values) ?: throw new \RuntimeException('A batch has a wrong value');
        return new Call($get);
    }

    public function setMulti(): Call
    {
        [$client, $items] = [$this->client, array_combine($this->keys, $this->values)];
        return new Call($this->confirmed(match (true) {
            $client instanceof Memcache, $client instanceof \MC => static fn (): bool
                => $client->set($items, null, 0, self::TTL),
            $client instanceof CacheInterface => static fn (): bool => $client->setMultiple($items, self::TTL),
            default => static fn (): bool => $client->setMulti($items, self::TTL),
        }));
    }

    public function deleteMulti(): Call
    {
        [$client, $keys, $fill] = [$this->client, $this->keys, $this->setMulti()];
        $method = method_exists($client, 'deleteMulti') ? 'deleteMulti' : 'delete';
        return new Call($this->confirmed(static fn (): mixed => $client->$method($keys)), fn () => $fill->repeat(1));
    }

    /** A set of each value, and then a get, which shows that the server has done them. */
    public function setEach(): Call
    {
        [$client, $items] = [$this->client, array_combine($this->keys, $this->values)];
        return new Call(static function () use ($client, $items): mixed {
            foreach ($items as $key => $value) {
                $client->set($key, $value, self::TTL);
            }
            return $client->get($key);
        });
    }

    public function getVersion(): Call
    {
        return new Call(fn (): mixed => $this->client->getVersion());
    }

    public function getStats(): Call
    {
        return new Call(fn (): mixed => $this->client->getStats());
    }

    /** Buffered writes are done only when a read from each server has followed them. */
    private function confirmed(\Closure $write): \Closure
    {
        $client = $this->client;
        if (!$client instanceof \Memcached || !$client->getOption(\Memcached::OPT_BUFFER_WRITES)) {
            return $write;
        }
        $serverOf = static fn (string $key): int => $client->getServerByKey($key)['port'];
        $keys = array_combine(array_map($serverOf, $this->keys), $this->keys);
        return static function () use ($client, $write, $keys): mixed {
            $write();
            return $client->flushBuffers() ? $client->getMulti($keys) : false;
        };
    }

    private function fill(): void
    {
        $this->set()->repeat(count($this->keys));
    }

    /** @return \Closure(int): mixed */
    private function getter(): \Closure
    {
        [$client, $keys, $count] = [$this->client, $this->keys, count($this->keys)];
        return $client instanceof CacheItemPoolInterface
            ? static fn (int $call): mixed => $client->getItem($keys[$call % $count])->get()
            : static fn (int $call): mixed => $client->get($keys[$call % $count]);
    }

    /** @return \Closure(string, mixed): bool */
    private function setter(): \Closure
    {
        $client = $this->client;
        return match (true) {
            $client instanceof CacheItemPoolInterface => static fn (string $key, mixed $value): bool
                => $client->save($client->getItem($key)->set($value)->expiresAfter(self::TTL)),
            $client instanceof Memcache, $client instanceof \MC, $client instanceof OldNode
                => static fn (string $key, mixed $value): bool => $client->set($key, $value, 0, self::TTL),
            default => static fn (string $key, mixed $value): bool => $client->set($key, $value, self::TTL),
        };
    }
}
