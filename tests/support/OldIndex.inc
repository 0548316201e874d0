<?php

declare(strict_types=1);

namespace McProxy\Tests;

/**
 * The userland way to expire MemcacheDB keys, over pecl/memcache: keys are filed under the second in which
 * they fall due, and a sweep deletes whatever is filed, one request at a time. Use it under Php::oldNode().
 */
final class OldIndex
{
    private const CHECKPOINT = 'db_last_timeid';

    public readonly \Memcache $memcache;

    public function __construct(string $host, int $port)
    {
        $this->memcache = connectMemcache($host, $port);
    }

    public function get(string $key): mixed
    {
        return $this->memcache->get($key);
    }

    public function set(string $key, mixed $value, int $lifetime = 0): bool
    {
        if ($lifetime > 0) {
            $this->file($key, time() + $lifetime);
        }
        return $this->memcache->set($key, $value, 0, $lifetime);
    }

    /** Files a key under any second, so that a test need not wait for it. */
    public function file(string $key, int $deadline): void
    {
        $counter = "db_$deadline";
        $slot = $this->memcache->increment($counter)
            ?: ($this->memcache->add($counter, 1) ? 1 : $this->memcache->increment($counter));
        $this->memcache->set("{$counter}_$slot", $key);
    }

    /** Sweeps from the checkpoint or $from, whichever is later. With neither, it goes back one day. */
    public function sweep(int $from = 0, ?int $until = null): void
    {
        $until ??= time();
        $second = max($from, (int) $this->memcache->get(self::CHECKPOINT)) ?: time() - 86400;
        for (; $second <= $until; $second++) {
            if ($slots = (int) $this->memcache->get("db_$second")) {
                $this->sweepSecond("db_$second", $slots);
            }
        }
        $this->memcache->set(self::CHECKPOINT, $until);
    }

    public function setPage(string $key, mixed $value): bool
    {
        $this->memcache->set("WWW_TIME_$key", time());
        return $this->memcache->set("WWW_FILE_$key", $value);
    }

    /** A $maxAge of 0 accepts a page of any age. */
    public function getPage(string $key, int $maxAge = 0): mixed
    {
        $tooOld = $maxAge > 0 && (int) $this->memcache->get("WWW_TIME_$key") < time() - $maxAge;
        return $tooOld ? false : $this->memcache->get("WWW_FILE_$key");
    }

    private function sweepSecond(string $counter, int $slots): void
    {
        foreach (range(1, $slots) as $slot) {
            if (($key = $this->memcache->get("{$counter}_$slot")) !== false) {
                $this->memcache->delete((string) $key);
            }
            $this->memcache->delete("{$counter}_$slot");
        }
        $this->memcache->delete($counter);
    }
}
