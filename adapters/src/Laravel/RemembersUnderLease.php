<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

use Closure;
use Illuminate\Cache\Events\CacheEvent;
use McProxy\Build;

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

        return $value === null ? $this->buildOnce($key, $ttl, $callback) : [$value, true];
    }

    /** @return array{mixed, bool} */
    private function buildOnce(mixed $key, mixed $ttl, Closure $callback): array
    {
        $store = $this->getStore();
        assert($store instanceof Store);
        $built = false;
        $write = null;

        $builder = function (Build $build) use ($key, $ttl, $callback, &$built, &$write): mixed {
            $value = $callback();
            $built = true;
            $ttl = value($ttl, $value);
            $seconds = $ttl === null ? null : $this->getSeconds($ttl);

            // To Laravel, null is a miss.
            if ($value === null || $seconds === 0) {
                $build->skip();
            } else {
                $build->ttl($seconds);
                $write = [$key, $value, $seconds];
                $this->announce('WritingKey', $write);
            }
            return $value;
        };
        $value = $store->remember($this->itemKey($key), $builder);

        if ($write !== null) {
            $this->announce($store->lastError() === null ? 'KeyWritten' : 'KeyWriteFailed', $write);
        } elseif ($value === null && !$built) {
            // Someone put() a null, which is a hit to Cache.
            $value = $callback();
            $built = true;
            $this->put($key, $value, value($ttl, $value));
        }
        return [$value, !$built];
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
