<?php

declare(strict_types=1);

namespace McProxy\Tests;

use Illuminate\Cache\CacheServiceProvider;
use Illuminate\Config\Repository;
use Illuminate\Foundation\Application;
use Illuminate\Support\Facades\Facade;
use McProxy\Adapter\Laravel\ServiceProvider;

require_once __DIR__ . '/../support/bootstrap.inc';

/** A small Laravel application, which knows of mcproxy only through its configuration. */
final class Laravel
{
    public static function skipIfMissing(): void
    {
        if (!stream_resolve_include_path(self::autoloader())) {
            exit('skip this PHP lacks Laravel');
        }
    }

    /** @param array<string, array<string, mixed>> $stores as in config/cache.php; the first is the default */
    public static function boot(array $stores): Application
    {
        // Not in --EXTENSIONS--, whose skip on a PHP without them scripts/test would not accept.
        foreach (['ctype', 'mbstring'] as $extension) {
            extension_loaded($extension) || dl($extension);
        }
        require_once self::autoloader();
        spl_autoload_register(static function (string $class): void {
            if (preg_match('/^McProxy\\\\Adapter\\\\(.+)/', $class, $match)) {
                require __DIR__ . '/../../adapters/src/' . strtr($match[1], '\\', '/') . '.php';
            }
        });

        $app = new Application(__DIR__);
        $app->instance('config', new Repository([
            'app' => ['providers' => [CacheServiceProvider::class, ServiceProvider::class]],
            'cache' => ['default' => array_key_first($stores), 'prefix' => 'shop', 'stores' => $stores],
        ]));
        Facade::clearResolvedInstances();
        Facade::setFacadeApplication($app);
        array_map($app->register(...), $app['config']['app.providers']);
        $app->boot();
        return $app;
    }

    /** MCPROXY_LARAVEL names the autoloader of another Laravel than Debian's. */
    private static function autoloader(): string
    {
        return getenv('MCPROXY_LARAVEL') ?: 'Illuminate/autoload.php';
    }
}
