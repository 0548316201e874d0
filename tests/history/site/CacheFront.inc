<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

use McProxy\{Build, Cache};

final class CacheFront implements Front
{
    private Cache $cache;

    public function __construct()
    {
        $this->cache = new Cache(namespace: 'site');
    }

    public function get(Call $call): array
    {
        [$key] = $call->keys;
        return count($call->keys) > 1
            ? $this->cache->getMulti($call->keys)
            : array_filter([$key => $this->cache->get($key)]);
    }

    public function remember(Call $call, \Closure $build): array
    {
        [$key] = $call->keys;
        $options = ['tags' => $call->tags] + $call->options;
        $buildOne = static fn (Build $terms) => $build([$key], $terms)[$key];
        return count($call->keys) > 1
            ? $this->cache->rememberMulti($call->keys, self::TTL, $build, ...$options)
            : [$key => $this->cache->remember($key, self::TTL, $buildOne, ...$options)];
    }

    public function write(Call $call): bool
    {
        $key = $call->keys[0] ?? null;
        $isBatch = count($call->keys) > 1;
        return match ($call->verb) {
            Verb::Set => $isBatch
                ? $this->cache->setMulti($call->values, self::TTL, $call->tags)
                : $this->cache->set($key, $call->values[$key], self::TTL, $call->tags),
            Verb::Add => $this->cache->add($key, $call->values[$key], self::TTL),
            Verb::Delete => $isBatch ? $this->cache->deleteMulti($call->keys) : $this->cache->delete($key),
            Verb::Expire => $this->cache->expire($key),
            Verb::DeleteTags => $this->cache->deleteTags($call->tags),
            Verb::ExpireTags => $this->cache->expireTags($call->tags),
            Verb::Clear => $this->cache->clear(),
        };
    }

    public function lastError(): ?string
    {
        return $this->cache->lastError();
    }
}
