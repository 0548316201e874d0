<?php

declare(strict_types=1);

final class SimpleCacheTest extends Cache\IntegrationTests\SimpleCacheTest
{
    public function createSimpleCache(): McProxy\Adapter\SimpleCache
    {
        return new McProxy\Adapter\SimpleCache(new McProxy\Cache(namespace: 'psr-16'), stringKeys: true);
    }

    public function testKeysThatSpellIntegersStayStrings(): void
    {
        $this->cache->set('7', 'seven');
        $values = $this->cache->getMultiple(['7', 'a', '0']);
        $pairs = [];
        foreach ($values as $key => $value) {
            $pairs[] = [$key, $value];
        }
        $this->assertSame([['7', 'seven'], ['a', null], ['0', null]], $pairs);
        $this->assertSame(['seven', 3], [$values[7], count($values)]);
    }
}
