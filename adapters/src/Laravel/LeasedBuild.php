<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use Closure;
use Illuminate\Cache\Repository as LaravelRepository;
use McProxy\Build;

/**
 * One caller's part in building a missed key: it runs the callback, or gets another's result.
 *
 * @internal
 */
final class LeasedBuild
{
    private bool $hasBuilt = false;
    /** @var ?list<mixed> The arguments of the events, once there is something to store. */
    private ?array $write = null;

    /**
     * @param Closure(mixed): int $toSeconds
     * @param Closure(string, list<mixed>): void $announce
     */
    public function __construct(
        private readonly Miss $miss,
        private readonly LaravelRepository $repository,
        private readonly Closure $toSeconds,
        private readonly Closure $announce,
    ) {
    }

    /**
     * @param Miss $stored The same miss, under the store's keys.
     * @return array{mixed, bool} The value, and whether it came from the cache.
     */
    public function run(Store $store, Miss $stored): array
    {
        // flexible() has its own stale time, and takes a value without a stamp for missing.
        $isFlexible = $stored->stampKey !== null;
        $builder = fn (Build $build): mixed => $this->build($build, $store, $stored->key);
        $value = $store->remember($stored->key, $builder, $isFlexible ? ['stale' => 0] : []);

        // What is a hit to Cache and a miss to Laravel is replaced by one caller, and nobody waits for that.
        if (!$this->hasBuilt && ($value === null || ($isFlexible && $store->get($stored->stampKey) === null))) {
            $value = $store->remember($stored->key, $builder, ['stale' => 0, 'early' => INF]);
        }
        if ($this->write !== null) {
            ($this->announce)($store->lastError() === null ? 'KeyWritten' : 'KeyWriteFailed', $this->write);
        }
        return $value === null && !$this->hasBuilt ? [($this->miss->callback)(), false] : [$value, !$this->hasBuilt];
    }

    /** Null is stored like any result: it has to replace a stale value, and is no failed build. */
    private function build(Build $build, Store $store, mixed $storedKey): mixed
    {
        [$value, $hasWrittenKey] = $store->runFor($storedKey, $this->miss->callback);
        $this->hasBuilt = true;
        $ttl = value($this->miss->ttl, $value);
        $seconds = $ttl === null ? null : ($this->toSeconds)($ttl);

        if ($seconds === 0) {
            $this->repository->forget($this->miss->key);
            $build->skip();
            return $value;
        }
        // First, so that whoever finds the value finds its stamp.
        $this->miss->stamp($this->repository, $seconds);
        $build->ttl($seconds);
        $this->write = [$this->miss->key, $value, $seconds];
        ($this->announce)('WritingKey', $this->write);
        // That write has voided the lease, but in Laravel what the callback returns has the last word.
        if ($hasWrittenKey) {
            $store->put($storedKey, $value, $seconds);
            $build->skip();
        }
        return $value;
    }
}
