<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

/**
 * Laravel's flexible() locks the refresh of a stale value, but lets every caller build a missing one.
 * Needs RemembersUnderLease.
 *
 * @internal
 */
trait FlexibleUnderLease
{
    /** Whether the last many() lacked a key, which is how flexible() has found its own missing. */
    private bool $hasMissed = false;

    public function many(array $keys): array
    {
        $values = parent::many($keys);
        $this->hasMissed = in_array(null, $values, true);
        return $values;
    }

    public function flexible(
        mixed $key,
        mixed $ttl,
        mixed $callback,
        mixed $lock = null,
        mixed $alwaysDefer = false,
    ): mixed {
        // On a Laravel without it, a site may have a macro of this name.
        if (!method_exists(parent::class, 'flexible')) {
            return $this->__call('flexible', func_get_args());
        }
        $key = $key instanceof \UnitEnum ? $key->value ?? $key->name : $key;
        $build = static fn (): mixed => value($callback);
        $hasReturned = false;
        $refresh = function () use ($build, &$hasReturned): mixed {
            return $hasReturned || !$this->hasMissed ? $build() : throw new FlexibleMiss();
        };

        try {
            return parent::flexible($key, $ttl, $refresh, $lock, $alwaysDefer);
        } catch (FlexibleMiss) {
            return $this->buildOnce(new Miss($key, $ttl[1], $build, "illuminate:cache:flexible:created:$key"))[0];
        } finally {
            $hasReturned = true;
        }
    }
}
