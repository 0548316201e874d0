<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use Illuminate\Contracts\Events\Dispatcher;
use McProxy\Cache;

/** Adds the cache driver "mcproxy". */
final class ServiceProvider extends \Illuminate\Support\ServiceProvider
{
    /** Not JobProcessed: the sync queue fires that in the middle of a request. A worker loops between jobs. */
    private const BETWEEN_REQUESTS = [
        'Illuminate\Queue\Events\Looping',
        'Laravel\Octane\Events\RequestTerminated',
        'Laravel\Octane\Events\TaskTerminated',
        'Laravel\Octane\Events\TickTerminated',
    ];

    public function register(): void
    {
        $this->callAfterResolving('cache', Drivers::addTo(...));
    }

    public function boot(Dispatcher $events): void
    {
        Drivers::protectMemos($this->app);
        $events->listen(self::BETWEEN_REQUESTS, static function (): void {
            Cache::endRequest();
        });
    }
}
