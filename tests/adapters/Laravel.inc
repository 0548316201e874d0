<?php

declare(strict_types=1);

namespace McProxy\Tests;

use Illuminate\Cache\CacheServiceProvider;
use Illuminate\Config\Repository;
use Illuminate\Foundation\Application;
use Illuminate\Support\Facades\Facade;
use McProxy\Adapter\Laravel\ServiceProvider;
use Psr\Log\AbstractLogger;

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

    /** @var list<string> what the application's logger was given */
    public static array $log = [];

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
        $app->instance('log', new class extends AbstractLogger {
            public function log(mixed $level, mixed $message, array $context = []): void
            {
                Laravel::$log[] = "$level: $message";
            }
        });
        Facade::clearResolvedInstances();
        Facade::setFacadeApplication($app);
        array_map($app->register(...), $app['config']['app.providers']);
        $app->boot();
        return $app;
    }

    /** Another node of the site, whose code finds the default store in $cache. */
    public static function node(array $stores, Php $php = new Php()): Worker
    {
        $node = new Worker($php);
        self::bootIn($node, $stores);
        return $node;
    }

    public static function bootIn(Worker|Workers $nodes, array $stores): void
    {
        $nodes->run(
            'require $file; $app = McProxy\Tests\Laravel::boot($stores); $cache = $app["cache"]->store();',
            ['file' => __FILE__, 'stores' => $stores],
        );
    }

    /** Laravel's own memcached driver, as its config/cache.php has it. */
    public static function stockStore(Server ...$servers): array
    {
        $entry = static fn (Server $server) => ['host' => $server->host, 'port' => $server->port, 'weight' => 100];

        return [
            'driver' => 'memcached',
            'persistent_id' => null,
            'sasl' => [null, null],
            'options' => [],
            'servers' => array_map($entry, $servers),
        ];
    }

    /**
     * Prints what goes wrong between each node and the next, when one takes a lock and the other frees it. A unique
     * job's is freed by force, or in later versions by its owner's token.
     *
     * @param array<string, Worker> $nodes in the order of their deploys
     */
    public static function showLocksAcross(array $nodes): void
    {
        $names = array_keys($nodes);
        $ways = [
            'force' => '$cache->lock($job)->forceRelease();',
            'token' => '$cache->restoreLock($job, "1")->release();',
        ];

        foreach (array_map(null, array_slice($names, 0, -1), array_slice($names, 1)) as $pair) {
            $faults = [];
            foreach ([$pair, array_reverse($pair)] as [$taker, $other]) {
                foreach ($ways as $way => $code) {
                    $job = "$taker:$other:$way";
                    $faults[$job] = self::lockFaults($nodes[$taker], $nodes[$other], $job, $code);
                }
            }
            show(implode(' and ', $pair), array_filter($faults));
        }
    }

    /** @return list<string> */
    private static function lockFaults(Worker $taker, Worker $other, string $job, string $release): array
    {
        $run = static fn (Worker $node, string $code) => $node->run($code, ['job' => $job]);
        $try = 'return $cache->lock($job)->get(fn () => true);';

        $faults = ['not taken' => !$run($taker, 'return $cache->lock($job, 0, "1")->get();')];
        $run($other, '$cache->restoreLock($job, "2")->release();');
        $faults['shared'] = $run($other, $try);
        $run($other, $release);
        $faults['left behind'] = !$run($taker, $try) || !$run($other, $try);
        return array_keys(array_filter($faults));
    }

    /** MCPROXY_LARAVEL names the autoloader of another Laravel than Debian's. */
    private static function autoloader(): string
    {
        return getenv('MCPROXY_LARAVEL') ?: 'Illuminate/autoload.php';
    }
}
