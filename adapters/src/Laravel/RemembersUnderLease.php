<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use Closure;
use Illuminate\Cache\Events\CacheEvent;

/** For Laravel's repositories: of the callers that miss a key, one runs the callback. */
trait RemembersUnderLease
{
    public function remember(mixed $key, mixed $ttl, Closure $callback): mixed
    {
        return $this->rememberWithWarmth($key, $ttl, $callback)[0];
    }

    public function rememberForever(mixed $key, Closure $callback): mixed
    {
        return $this->remember($key, null, $callback);
    }

    /** @return array{mixed, bool} The value, and whether it came from the cache. */
    public function rememberWithWarmth(mixed $key, mixed $ttl, Closure $callback): array
    {
        $key = $key instanceof \UnitEnum ? $key->value ?? $key->name : $key;
        // Laravel's own get() fires the events of a hit or a miss.
        $value = $this->get($key);

        return $value === null ? $this->buildOnce(new Miss($key, $ttl, $callback)) : [$value, true];
    }

    /** @return array{mixed, bool} */
    private function buildOnce(Miss $miss): array
    {
        $store = $this->getStore();

        return match (true) {
            $store instanceof Store => (new LeasedBuild($miss, $this, $this->getSeconds(...), $this->announce(...)))
                ->run($store, $miss->renamed($this->itemKey(...))),
            $store instanceof Relay => $store->relay($miss->renamed($this->itemKey(...))),
            default => null,
        } ?? $miss->buildUnprotected($this);
    }

    /**
     * Laravel 11 added WritingKey and KeyWriteFailed, and put the store's name first in every event.
     *
     * @param list<mixed> $arguments
     */
    private function announce(string $event, array $arguments): void
    {
        $class = "Illuminate\\Cache\\Events\\$event";

        if (class_exists($class)) {
            $name = property_exists(CacheEvent::class, 'storeName') ? [$this->config['store'] ?? null] : [];
            $this->event(new $class(...$name, ...$arguments));
        }
    }
}
