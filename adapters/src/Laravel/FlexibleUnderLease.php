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
        $refresh = static function () use ($build, &$hasReturned): mixed {
            return $hasReturned ? $build() : throw new FlexibleMiss();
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
