<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use Illuminate\Contracts\Cache\LockProvider;
use Illuminate\Contracts\Cache\Store as LaravelStore;
use Illuminate\Contracts\Container\Container;
use Illuminate\Contracts\Events\Dispatcher;
use Psr\Log\LoggerInterface;

/** What the Cache facade calls. */
final class Repository extends \Illuminate\Cache\Repository
{
    use FlexibleUnderLease;
    // Public for relays, and not for sites.
    use RemembersUnderLease {
        buildOnce as public;
    }

    /** @param array<string, mixed> $config An entry of "stores" in config/cache.php. */
    public static function configured(Container $app, array $config): self
    {
        $config['prefix'] ??= $app->make('config')->get('cache.prefix');
        $classes = $app->make('config')->get('cache.serializable_classes') ?? true;
        if ($classes !== true && is_array($config['options'] ??= [])) {
            $config['options']['allowed_classes'] ??= implode(',', $classes ?: []);
        }
        $logger = static fn (): ?LoggerInterface => $app->bound('log') ? $app->make('log') : null;
        $store = new Store($config, $logger, self::lockStore($app, $config['lock_store'] ?? null));

        foreach (Configuration::unknownKeys($config) as $key) {
            $logger()?->notice("The mcproxy store has no setting \"$key\", and ignores it");
        }
        return self::around($store, $app, $config);
    }

    /**
     * @internal
     * @param array<string, mixed> $config
     */
    public static function around(LaravelStore $store, Container $app, array $config): self
    {
        // Laravel 11 added the second argument, which names the store in events.
        $repository = new self(...[$store, ['store' => $config['store'] ?? null]]);

        if (($config['events'] ?? true) && $app->bound(Dispatcher::class)) {
            $repository->setEventDispatcher($app->make(Dispatcher::class));
        }
        return $repository;
    }

    /** True for a held lock too: with the memcached driver, that is how a program asks about one. */
    public function has(mixed $key): bool
    {
        $key = $key instanceof \UnitEnum ? $key->value ?? $key->name : $key;

        return parent::has($key) || ($this->store instanceof Store && $this->store->isLocked($key));
    }

    /** Laravel 13 asks this before flushLocks(), and would answer by the store's class alone. */
    public function supportsFlushingLocks(): bool
    {
        return $this->store instanceof Store
            ? $this->store->hasSeparateLockStore()
            : $this->store instanceof \Illuminate\Contracts\Cache\CanFlushLocks;
    }

    private static function lockStore(Container $app, mixed $name): ?LockProvider
    {
        // A store that hands its own locks on could lead back to this one.
        if (!is_string($name) || $app->make('config')->get("cache.stores.$name.lock_store") !== null) {
            return null;
        }
        $store = $app->make('cache')->store($name)->getStore();

        return $store instanceof LockProvider && !$store instanceof \Illuminate\Cache\FailoverStore ? $store : null;
    }
}
