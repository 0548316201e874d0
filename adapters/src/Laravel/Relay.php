<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

/**
 * A store that keeps its values in other stores.
 *
 * @internal
 */
interface Relay
{
    /**
     * For a key that was just missed.
     *
     * @return ?array{mixed, bool} As from Repository::buildOnce(). Null if the store in use is not one of ours.
     */
    public function relay(Miss $miss): ?array;
}
