<?php

declare(strict_types=1);

final class SimpleCacheTest extends Cache\IntegrationTests\SimpleCacheTest
{
    public function createSimpleCache(): McProxy\Adapter\SimpleCache
    {
        return new McProxy\Adapter\SimpleCache(new McProxy\Cache(namespace: 'psr-16'));
    }
}
