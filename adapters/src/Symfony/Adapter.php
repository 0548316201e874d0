<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

use McProxy\Adapter\InvalidPoolArgument;
use McProxy\Adapter\OwnWrites;
use McProxy\Cache;
use Psr\Cache\CacheItemInterface;
use Psr\Log\LoggerAwareInterface;
use Psr\Log\LoggerInterface;
use Symfony\Component\Cache\Adapter\TagAwareAdapterInterface;
use Symfony\Component\Cache\CacheItem;
use Symfony\Component\Cache\Marshaller\MarshallerInterface;
use Symfony\Component\Cache\ResettableInterface;
use Symfony\Contracts\Cache\TagAwareCacheInterface;

/** A Symfony cache pool whose get() runs its callback in one process at a time, across hosts. */
final class Adapter implements
    TagAwareAdapterInterface,
    TagAwareCacheInterface,
    LoggerAwareInterface,
    Namespaced,
    ResettableInterface
{
    private readonly Log $log;
    private readonly Storage $storage;
    private Scope $scope;
    private ?\Closure $callbackWrapper = null;
    /** @var array<string|int, Record> By name. */
    private array $deferred = [];
    private OwnWrites $ownWrites;

    /**
     * FrameworkBundle fills in the first two arguments.
     *
     * @param int $defaultLifetime Seconds for an item without an expiry. 0: no expiry.
     * @param string|list<string>|null $servers As in mcproxy.servers, which null means, or Symfony's DSNs.
     * @param array<string, scalar> $options Settings, named without "mcproxy.".
     * @param int $stale Seconds after its expiry in which get() may serve a value while another process rebuilds it.
     */
    public function __construct(
        string $namespace = '',
        private readonly int $defaultLifetime = 0,
        #[\SensitiveParameter]
        string|array|null $servers = null,
        array $options = [],
        int $stale = 0,
        ?MarshallerInterface $marshaller = null
    ) {
        if ($defaultLifetime < 0 || $stale < 0) {
            throw new InvalidPoolArgument(($stale < 0 ? '$stale' : '$defaultLifetime') . ' must not be negative');
        }
        $dsn = new Dsn($servers);
        $options += $dsn->login + ['skip_broken_objects' => true];
        $cache = new Cache($dsn->servers, "{$dsn->prefix}symfony:$namespace", $options);
        $this->log = new Log($cache);
        $this->storage = new Storage($cache, new Codec($marshaller, $this->log), $this->log, $stale);
        $this->scope = new Scope();
        $this->ownWrites = new OwnWrites();
    }

    public function __clone(): void
    {
        $this->deferred = [];
        $this->ownWrites = new OwnWrites();
    }

    public function __destruct()
    {
        $this->commit();
    }

    public function get(string $key, callable $callback, ?float $beta = null, ?array &$metadata = null): mixed
    {
        $beta ??= 1.0;
        if (!($beta >= 0)) {
            throw new InvalidPoolArgument("\$beta must be 0 or more, $beta given");
        }
        $name = $this->scope->name($key);
        $this->commitIfDeferred([$name]);

        // The draw for an early rebuild is made here and not by remember(), since the callback is owed the old item.
        [$record, $isOwn] = $this->remember($key, $name, $callback, null, false);
        if (!$isOwn && $record->isDue($beta)) {
            [$record] = $this->remember($key, $name, $callback, $record, $beta === INF);
        }
        $metadata = $record->metadata();
        return $record->value;
    }

    public function getItem(mixed $key): CacheItem
    {
        $name = $this->scope->name($key);
        $this->commitIfDeferred([$name]);
        $record = $this->storage->read([$name])[$name] ?? null;
        return Items::make((string) $key, $record, $record?->metadata() ?? []);
    }

    /** @return \Generator<string, CacheItem> Unlike an array, it keeps the key "7" a string. */
    public function getItems(array $keys = []): \Generator
    {
        $names = array_values(array_map($this->scope->name(...), $keys));
        $this->commitIfDeferred($names);
        return self::items(array_combine($names, $keys), $this->storage->read($names));
    }

    public function hasItem(mixed $key): bool
    {
        return $this->getItem($key)->isHit();
    }

    public function save(CacheItemInterface $item): bool
    {
        return $this->saveDeferred($item) && $this->commit();
    }

    public function saveDeferred(CacheItemInterface $item): bool
    {
        if (!$item instanceof CacheItem) {
            return false;
        }
        $name = $this->scope->name($item->getKey());
        $this->deferred[$name] = Items::record($item, $this->defaultLifetime);
        $this->ownWrites->note($name);
        return true;
    }

    public function commit(): bool
    {
        [$records, $this->deferred] = [$this->deferred, []];
        return $this->storage->write($records, $this->scope->tags);
    }

    public function delete(string $key): bool
    {
        return $this->deleteItems([$key]);
    }

    public function deleteItem(mixed $key): bool
    {
        return $this->deleteItems([$key]);
    }

    public function deleteItems(array $keys): bool
    {
        $names = array_map($this->scope->name(...), $keys);
        $this->deferred = array_diff_key($this->deferred, array_flip($names));
        return $this->storage->delete($names);
    }

    /** It reaches every sub-namespace of the pool. As in Symfony, it leaves deferred items alone. */
    public function invalidateTags(array $tags): bool
    {
        return $this->storage->invalidate(Scope::checkTags($tags));
    }

    /** Memcached cannot find keys by a prefix, so the whole pool or sub-namespace goes. */
    public function clear(string $prefix = ''): bool
    {
        $this->deferred = [];
        $innermost = array_slice($this->scope->tags, -1);
        return $innermost ? $this->storage->invalidate($innermost) : $this->storage->clear();
    }

    /** A pool with keys of its own, and this one's tags. */
    public function withSubNamespace(string $namespace): static
    {
        $pool = clone $this;
        $pool->scope = $this->scope->within($namespace);
        return $pool;
    }

    public function setLogger(LoggerInterface $logger): void
    {
        $this->log->logger = $logger;
    }

    /**
     * Has a wrapper run each callback, under the lease. This is how early_expiration_message_bus joins in.
     *
     * @return callable The wrapper until now.
     */
    public function setCallbackWrapper(?callable $callbackWrapper): callable
    {
        $previous = $this->callbackWrapper;
        $this->callbackWrapper = $callbackWrapper === null ? null : $callbackWrapper(...);
        return $previous ?? static fn (callable $run, CacheItem $item, bool &$save): mixed => $run($item, $save);
    }

    /** Symfony calls this between the requests or messages of a long-running process. */
    public function reset(): void
    {
        $this->commit();
        Cache::endRequest();
    }

    /**
     * @param Record|null $old A fresh value that is to be rebuilt early.
     * @param bool $isForced Whether to build even while another caller does, who may have read older data.
     * @return array{Record, bool} The value, and whether this call built it.
     */
    private function remember(string $key, string $name, callable $callback, ?Record $old, bool $isForced): array
    {
        $isOwn = $mustSave = false;
        $make = function () use ($key, $name, $callback, $old, &$isOwn, &$mustSave): array {
            $run = fn (): array => $this->run($callback, Items::make($key, $old, $old?->metadata() ?? []));
            [[$record, $save], $wasSaved] = $this->ownWrites->during($name, $run);
            [$isOwn, $mustSave] = [true, $save && $wasSaved];
            return [$record, $save];
        };
        $record = $this->storage->remember($name, $this->scope->tags, $make, $old !== null);
        if ($isForced && !$isOwn) {
            [$record, $mustSave] = $make();
        }

        if ($mustSave) {
            $this->deferred[$name] = $record;
            $this->commit();
        }
        return [$record, $isOwn];
    }

    /** @return array{Record, bool} The callback's result, and whether it wants that saved. */
    private function run(callable $callback, CacheItem $item): array
    {
        $save = true;
        $start = hrtime(true);
        $wrapper = $this->callbackWrapper;
        $time = static fn (CacheItem $timed): CacheItem => Items::timed($timed, $start);

        $value = $wrapper
            ? $wrapper($callback, $item, $save, $this, $time, $this->log->logger)
            : $callback($item, $save);
        return [Items::record($time($item)->set($value), $this->defaultLifetime), (bool) $save];
    }

    /**
     * A read must see what was deferred.
     *
     * @param list<string> $names
     */
    private function commitIfDeferred(array $names): void
    {
        if ($this->deferred && array_intersect_key(array_flip($names), $this->deferred)) {
            $this->commit();
        }
    }

    /**
     * @param array<string|int, mixed> $keys By name.
     * @param array<string|int, Record> $found By name.
     */
    private static function items(array $keys, array $found): \Generator
    {
        foreach ($keys as $name => $key) {
            $record = $found[$name] ?? null;
            yield $key => Items::make((string) $key, $record, $record?->batchMetadata() ?? []);
        }
    }
}
