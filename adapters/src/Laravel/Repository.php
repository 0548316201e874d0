<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use Illuminate\Contracts\Container\Container;
use Illuminate\Contracts\Events\Dispatcher;

/** What the Cache facade calls. */
final class Repository extends \Illuminate\Cache\Repository
{
    use RemembersUnderLease;

    /** @param array<string, mixed> $config An entry of "stores" in config/cache.php. */
    public static function configured(Container $app, array $config): self
    {
        $config['prefix'] ??= $app->make('config')->get('cache.prefix');
        // Laravel 11 added the second argument, which names the store in events.
        $repository = new self(...[new Store($config), ['store' => $config['store'] ?? null]]);

        if (($config['events'] ?? true) && $app->bound(Dispatcher::class)) {
            $repository->setEventDispatcher($app->make(Dispatcher::class));
        }
        return $repository;
    }
}
