<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use Illuminate\Cache\Lock as LaravelLock;

/**
 * A lock with an old place and a new one. It is taken in the places of its stage, and freed in both, since a unique
 * job's lock is freed by another node than took it.
 *
 * @internal
 */
final class MovingLock extends LaravelLock
{
    /** @var list<LaravelLock> Always in the same order, so that of two rivals one wins. */
    private readonly array $taken;

    /** Both locks have the same name, time and owner. */
    public function __construct(private readonly LaravelLock $old, private readonly Lock $new, LockStage $stage)
    {
        parent::__construct($new->name, $new->seconds, $new->owner);
        $this->taken = match ($stage) {
            LockStage::Old => [$old],
            LockStage::Both => [$old, $new],
            LockStage::New => [$new],
        };
    }

    public function acquire(): bool
    {
        foreach ($this->taken as $position => $lock) {
            if (!$lock->acquire()) {
                $position === 0 || $this->old->release();
                return false;
            }
        }
        return true;
    }

    public function refresh(mixed $seconds = null): bool
    {
        if (($this->getCurrentOwner() ?? $this->owner) !== $this->owner) {
            return false;
        }
        // Laravel's own locks could not always be refreshed.
        $isOldRefreshed = $this->old->isOwnedByCurrentProcess() && (method_exists($this->old, 'refresh')
            ? $this->old->refresh($seconds)
            : throw new \RuntimeException('The locks of the mcproxy store\'s "lock_store" cannot be refreshed'));

        return $this->new->refresh($seconds) || $isOldRefreshed;
    }

    public function release(): bool
    {
        $isNewReleased = $this->new->release();

        return $this->old->release() || $isNewReleased;
    }

    public function forceRelease(): void
    {
        $this->new->forceRelease();
        $this->old->forceRelease();
    }

    /** The new place counts first: once it has been flushed, a node of a later stage may hold it alone. */
    protected function getCurrentOwner(): mixed
    {
        foreach (array_reverse($this->taken) as $lock) {
            // The memcached driver gives false for a free lock.
            if (is_string($owner = $lock->getCurrentOwner())) {
                return $owner;
            }
        }
        return null;
    }
}
