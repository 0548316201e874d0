<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use McProxy\Cache;

/** What Cache::lock() returns. During an outage nobody acquires it. */
final class Lock extends \Illuminate\Cache\Lock
{
    private const LONGEST_OWNER = 1000;

    private readonly \McProxy\Lock $lock;

    public function __construct(
        private readonly Cache $cache,
        string $name,
        int $seconds,
        ?string $owner,
        private readonly ?OutageLog $outages = null,
    ) {
        parent::__construct($name, $seconds, $owner);
        $token = strlen($this->owner) > self::LONGEST_OWNER ? hash('sha256', $this->owner) : $this->owner;
        $this->lock = $cache->lock($name, self::ttl($seconds), $token);
    }

    public function acquire(): bool
    {
        return $this->watched($this->lock->acquire());
    }

    public function refresh(mixed $seconds = null): bool
    {
        return $this->watched($this->lock->refresh(self::ttl((int) ($seconds ?? $this->seconds))));
    }

    public function release(): bool
    {
        return $this->watched($this->lock->release());
    }

    public function forceRelease(): void
    {
        $this->watched($this->lock->forceRelease());
    }

    /** To Laravel, a lock of 0 seconds lasts until it is released. */
    public static function ttl(int $seconds): ?int
    {
        return $seconds > 0 ? $seconds : null;
    }

    protected function getCurrentOwner(): ?string
    {
        $holder = $this->watched($this->lock->holder());

        return $holder === $this->lock->owner() ? $this->owner : $holder;
    }

    private function watched(mixed $result): mixed
    {
        $this->outages?->check($this->cache);
        return $result;
    }
}
