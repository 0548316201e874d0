<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

/**
 * Laravel's failover driver, for a list that has an mcproxy store.
 *
 * @internal
 */
final class FailoverStore extends \Illuminate\Cache\FailoverStore implements Relay
{
    public function relay(Miss $miss): ?array
    {
        $built = [];
        $callback = static function () use ($miss, &$built): mixed {
            return $built[0] = ($miss->callback)();
        };

        try {
            return $this->inUse()?->buildOnce(new Miss($miss->key, $miss->ttl, $callback, $miss->stampKey));
        } catch (\Throwable $error) {
            // The callback's own exception is the caller's. One from storing its result is a reason to fail over.
            $again = new Miss($miss->key, $miss->ttl, static fn (): mixed => $built[0], $miss->stampKey);

            return $built ? $again->buildUnprotected(new Repository($this)) : throw $error;
        }
    }

    public function tags(mixed $names): TaggedCache
    {
        return new TaggedCache($this, new TagSet($this, is_array($names) ? $names : func_get_args()));
    }

    /** As Store::agree(), for a key that was just missed. */
    public function agree(string $key, string $proposal): mixed
    {
        $store = $this->inUse()?->getStore();

        if ($store instanceof Store || $store instanceof self) {
            return $store->agree($key, $proposal);
        }
        $this->forever($key, $proposal);
        return $proposal;
    }

    /** The store that answered the last call, if it is one of ours. */
    private function inUse(): ?Repository
    {
        $name = current(array_diff($this->stores, $this->failingCaches));
        $repository = $name === false ? null : $this->store($name);

        return $repository instanceof Repository ? $repository : null;
    }
}
