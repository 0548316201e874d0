<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** An edit changes the database, and then invalidates or rewrites what was cached, without a look at the results. */
final class CacheAside extends Workload
{
    public const CALLS = 4;

    public function prepare(Cache $cache): bool
    {
        return $cache->setMulti(array_fill_keys($this->keys(), 'old'));
    }

    public function act(Cache $cache): mixed
    {
        [$page, $title, $list] = $this->keys();
        $cache->get($page);
        $cache->delete($page);
        $cache->set($title, 'new');
        $cache->delete($list);
        return null;
    }

    public function audit(Cache $cache): array
    {
        return array_map($cache->get(...), $this->keys());
    }

    public function judge(mixed $acted, mixed $found): array
    {
        return array_fill(0, count(array_keys($found, 'old', true)), Harm::Outdated);
    }

    private function keys(): array
    {
        return ["$this->key-page", "$this->key-title", "$this->key-list"];
    }
}
