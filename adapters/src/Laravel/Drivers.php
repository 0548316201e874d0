<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use Illuminate\Cache\CacheManager;
use Illuminate\Cache\MemoizedStore;
use Illuminate\Contracts\Container\Container;
use Illuminate\Contracts\Events\Dispatcher;

/**
 * Puts our repository wherever Laravel makes one that leads to an mcproxy store.
 *
 * @internal
 */
final class Drivers
{
    /** Laravel binds these closures to the manager, which is their $this. So they cannot say static or self. */
    public static function addTo(CacheManager $manager): void
    {
        $manager->extend('mcproxy', function (Container $app, array $config): Repository {
            Drivers::protectMemo($app, $config['store'] ?? '');
            return Repository::configured($app, $config);
        });
        if (class_exists(\Illuminate\Cache\FailoverStore::class)) {
            $manager->extend('failover', fn (Container $app, array $config): object
                => Drivers::failover($this, $app, $config) ?? $this->createFailoverDriver($config));
        }
    }

    /** @param array<string, mixed> $config */
    public static function failover(CacheManager $manager, Container $app, array $config): ?Repository
    {
        if (!self::leadsToUs($app, $config)) {
            return null;
        }
        self::protectMemo($app, $config['store'] ?? '');
        $store = new FailoverStore($manager, $app->make(Dispatcher::class), $config['stores']);

        return Repository::around($store, $app, $config + ['events' => false]);
    }

    /** Octane throws away what a request adds to the container, but keeps the stores. So this is done at boot too. */
    public static function protectMemos(Container $app): void
    {
        foreach ($app->make('config')->get('cache.stores') ?? [] as $name => $config) {
            if (is_array($config) && self::leadsToUs($app, $config)) {
                self::protectMemo($app, (string) $name);
            }
        }
    }

    /** Cache::memo() has no driver to replace, but keeps its repository in the container. */
    public static function protectMemo(Container $app, string $name): void
    {
        if (!method_exists(CacheManager::class, 'memo') || $app->bound("mcproxy.memo:$name")) {
            return;
        }
        $app->instance("mcproxy.memo:$name", true);
        $app->extend("cache.__memoized:$name", static function (object $memo, Container $app) use ($name): object {
            // A test's spy is left alone.
            $isPlain = $memo::class === \Illuminate\Cache\Repository::class
                && $memo->getStore()::class === MemoizedStore::class;
            $behind = $isPlain ? $app->make('cache')->store($name) : null;

            return $behind instanceof Repository ? new Repository(new MemoStore($name, $behind)) : $memo;
        });
    }

    /**
     * @param array<string, mixed> $config
     * @param list<string> $visited
     */
    private static function leadsToUs(Container $app, array $config, array $visited = []): bool
    {
        $driver = $config['driver'] ?? null;

        foreach ($driver === 'failover' ? array_diff($config['stores'] ?? [], $visited) : [] as $name) {
            if (self::leadsToUs($app, $app->make('config')->get("cache.stores.$name") ?? [], [...$visited, $name])) {
                return true;
            }
        }
        return $driver === 'mcproxy';
    }
}
