<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use Illuminate\Cache\MemoizedStore;

/**
 * What Cache::memo() reads through.
 *
 * @internal
 */
final class MemoStore extends MemoizedStore implements Relay
{
    public function relay(Miss $miss): ?array
    {
        try {
            return $this->repository->buildOnce($miss);
        } finally {
            // The miss was memoized, and the build has not come through this store's put().
            unset($this->cache[$this->prefix($miss->key)], $this->cache[$this->prefix($miss->stampKey ?? $miss->key)]);
        }
    }
}
