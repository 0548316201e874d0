<?php

declare(strict_types=1);

final class SymfonyPoolTest extends Cache\IntegrationTests\CachePoolTest
{
    public function createCachePool(): McProxy\Adapter\Symfony\Adapter
    {
        return new McProxy\Adapter\Symfony\Adapter('psr-6');
    }
}
