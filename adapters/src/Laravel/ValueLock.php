<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use McProxy\Cache;

/**
 * A lock as release 1.1 keeps it: a value under the lock's name. Only for a site that still has such nodes.
 *
 * @internal
 */
final class ValueLock extends \Illuminate\Cache\Lock
{
    public function __construct(private readonly Cache $cache, string $name, int $seconds, string $owner)
    {
        parent::__construct($name, $seconds, $owner);
    }

    public function acquire(): bool
    {
        return $this->cache->add($this->name, $this->owner, Lock::ttl($this->seconds));
    }

    public function refresh(mixed $seconds = null): bool
    {
        return $this->isOwnedByCurrentProcess()
            && $this->cache->touch($this->name, Lock::ttl((int) ($seconds ?? $this->seconds)));
    }

    public function release(): bool
    {
        return $this->isOwnedByCurrentProcess() && $this->cache->delete($this->name);
    }

    public function forceRelease(): void
    {
        $this->cache->delete($this->name);
    }

    protected function getCurrentOwner(): mixed
    {
        return $this->cache->get($this->name);
    }
}
