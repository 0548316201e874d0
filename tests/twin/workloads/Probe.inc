<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** Tells whether the site reaches its server. */
final class Probe
{
    public function __construct(public readonly string $key)
    {
    }

    public function act(Cache $cache): bool
    {
        return $cache->set($key = uniqid($this->key), 'up') && $cache->get($key) === 'up';
    }
}
