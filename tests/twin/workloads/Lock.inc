<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** A job takes a lock by add, works, and deletes the lock. The next job must get it. */
final class Lock extends Workload
{
    public const CALLS = 3;

    public function prepare(Cache $cache): bool
    {
        return $cache->set("$this->key-input", 'rows');
    }

    public function act(Cache $cache): bool
    {
        if ($isHeld = $cache->add($this->key, 'first')) {
            $cache->get("$this->key-input");
            $cache->delete($this->key);
        }
        return $isHeld;
    }

    public function audit(Cache $cache): bool
    {
        return $cache->add($this->key, 'second');
    }

    public function judge(mixed $acted, mixed $found): array
    {
        return $found ? [] : [Harm::StuckLock];
    }
}
