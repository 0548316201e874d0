<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use Illuminate\Contracts\Cache\CanFlushLocks;

// Laravel 13 added the interface, and tells by it whether a store has flushLocks().
if (interface_exists(CanFlushLocks::class)) {
    /** @internal */
    interface FlushesLocks extends CanFlushLocks
    {
    }
} else {
    /** @internal */
    interface FlushesLocks
    {
    }
}
