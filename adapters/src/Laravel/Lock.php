<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use McProxy\Cache;

/** What Cache::lock() returns. During an outage nobody acquires it. */
final class Lock extends \Illuminate\Cache\Lock
{
    public function __construct(private readonly Cache $cache, string $name, int $seconds, ?string $owner)
    {
        parent::__construct($name, $seconds, $owner);
    }

    public function acquire(): bool
    {
        return $this->cache->add($this->name, $this->owner, self::ttl($this->seconds));
    }

    public function refresh(mixed $seconds = null): bool
    {
        return $this->isOwnedByCurrentProcess()
            && $this->cache->touch($this->name, self::ttl((int) ($seconds ?? $this->seconds)));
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

    /** To Laravel, a lock of 0 seconds lasts until it is released. */
    private static function ttl(int $seconds): ?int
    {
        return $seconds > 0 ? $seconds : null;
    }
}
