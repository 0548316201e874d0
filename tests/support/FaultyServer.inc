<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** Forwards to a real server, except where it is told to misbehave. */
final class FaultyServer extends ScriptedServer
{
    public static function before(CacheServer $server): self
    {
        return self::serving(FaultyService::class, $server->uri());
    }

    /**
     * Meets requests whose first line matches the regular expression with a fault: $times of them,
     * after letting $after pass. Where several rules match, the oldest wins.
     */
    public function on(string $pattern, Fault $fault, int $times = 1, int $after = 0): self
    {
        $this->call('addRule', $pattern, $fault, $times, $after);
        return $this;
    }

    public function always(Fault $fault, string $pattern = '//'): self
    {
        return $this->on($pattern, $fault, PHP_INT_MAX);
    }

    /** Closes every connection, and refuses new ones until heal(). */
    public function refuse(): void
    {
        $this->call('refuse');
        // The service closes its connections only after it has answered, and before it takes another call.
        $this->call('refuse');
    }

    /** Drops all rules and accepts connections again. Those that hang stay hung. */
    public function heal(): void
    {
        if ($this->call('heal')) {
            awaitRetry();
        }
    }
}
