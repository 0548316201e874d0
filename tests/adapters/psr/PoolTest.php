<?php

declare(strict_types=1);

final class PoolTest extends Cache\IntegrationTests\CachePoolTest
{
    public function createCachePool(): McProxy\Adapter\Pool
    {
        return new McProxy\Adapter\Pool(new McProxy\Cache(namespace: 'psr-6'));
    }
}
