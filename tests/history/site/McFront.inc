<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

use MC;

final class McFront implements Front
{
    public function get(Call $call): array
    {
        [$key] = $call->keys;
        return count($call->keys) > 1 ? MC::getMulti($call->keys) : array_filter([$key => MC::get($key)]);
    }

    public function remember(Call $call, \Closure $build): array
    {
        [$key] = $call->keys;
        return count($call->keys) > 1
            ? MC::rememberMulti($call->keys, self::TTL, $build, ...$call->options)
            : [$key => MC::remember($key, self::TTL, static fn () => $build([$key])[$key], ...$call->options)];
    }

    public function write(Call $call): bool
    {
        [$key] = $call->keys;
        $isBatch = count($call->keys) > 1;
        return match ($call->verb) {
            Verb::Set => $isBatch
                ? MC::set($call->values, null, false, self::TTL)
                : MC::set($key, $call->values[$key], false, self::TTL),
            Verb::Add => MC::add($key, $call->values[$key], false, self::TTL),
            Verb::Delete => MC::delete($isBatch ? $call->keys : $key),
            Verb::Expire => MC::expire($key),
        };
    }

    public function lastError(): ?string
    {
        return MC::lastError();
    }
}
