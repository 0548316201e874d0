<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use Closure;
use Illuminate\Cache\Repository as LaravelRepository;
use Illuminate\Support\Carbon;

/**
 * A key that a caller has missed, and how to build it.
 *
 * @internal
 */
final class Miss
{
    /**
     * @param mixed $ttl In any of Laravel's forms.
     * @param ?string $stampKey For flexible(): the key that says when the value was built.
     */
    public function __construct(
        public readonly mixed $key,
        public readonly mixed $ttl,
        public readonly Closure $callback,
        public readonly ?string $stampKey = null,
    ) {
    }

    /** @param Closure(mixed): mixed $rename */
    public function renamed(Closure $rename): self
    {
        $stampKey = $this->stampKey === null ? null : $rename($this->stampKey);

        return new self($rename($this->key), $this->ttl, $this->callback, $stampKey);
    }

    /** @return array{mixed, false} */
    public function buildUnprotected(LaravelRepository $repository): array
    {
        $value = ($this->callback)();
        $ttl = value($this->ttl, $value);

        $repository->put($this->key, $value, $ttl);
        $this->stamp($repository, $ttl);
        return [$value, false];
    }

    public function stamp(LaravelRepository $repository, mixed $ttl): void
    {
        if ($this->stampKey !== null) {
            $repository->put($this->stampKey, Carbon::now()->getTimestamp(), $ttl);
        }
    }
}
