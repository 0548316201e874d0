<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** A proxy that sends writes to two replicas, and reads and cas to the first alone. */
final class ReplicatingProxy extends ScriptedServer
{
    /** @param string ...$refused commands that it does not know */
    public static function before(CacheServer $first, CacheServer $second, string ...$refused): self
    {
        return self::serving(ReplicatingService::class, $first->uri(), $second->uri(), ...$refused);
    }

    /** Makes the other replica the one that is read. */
    public function swap(): void
    {
        $this->call('swap');
    }
}
