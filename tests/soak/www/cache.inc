<?php

/** The soak's calls on McProxy\Cache. A key has a different value in each namespace. */

declare(strict_types=1);

use McProxy\{Build, Cache};

const TAGS = 40;

function tagsOf(string $key): array
{
    return array_slice(['tag:' . crc32($key) % TAGS, "tag of $key"], 0, crc32($key) % 3);
}

/** Nobody else writes this key, so nothing may be left of it once it has been invalidated, whatever the outages. */
function checkInvalidation(): void
{
    $cache = new Cache(namespace: 'worker:' . getmypid());
    $key = uniqid('own:', true);
    $cache->set($key, $key, 5, ['own']);
    $done = match (mt_rand(1, 3)) {
        1 => $cache->deleteTags(['own']),
        2 => $cache->expireTags(['own']),
        3 => $cache->clear(),
    };
    $value = $cache->get($key);
    check(!$done || $value === null, $key, $value);
}

function useCache(string $key): void
{
    $space = 'space:' . mt_rand(1, 2);
    $cache = new Cache(namespace: $space);
    $keys = [$key, someKey(), someKey()];
    $valueOf = static fn (string $key): string|array => valueOf("$space $key");
    $valuesOf = static fn (array $keys): array => array_combine($keys, array_map($valueOf, $keys));
    $values = null;
    $build = static function (Build $build) use ($key, $valueOf, &$values): string|array {
        if ($values !== null && mt_rand(1, 10) === 1) {
            error_log('A deferred build ran');
        }
        $build->tag(...tagsOf($key));
        return $valueOf($key);
    };
    $buildMany = static fn (array $missing, Build $build): array => $valuesOf($missing);
    $defer = (bool) mt_rand(0, 1);

    $values = match (mt_rand(1, 6)) {
        1 => $cache->getMulti($keys),
        2 => $cache->rememberMulti($keys, 1, $buildMany, stale: 30, wait: 0.05, tags: ['batch'], defer: $defer),
        3 => [$key => $cache->get($key, $valueOf($key))],
        default => [$key => $cache->remember($key, 1, $build, stale: 30, wait: 0.05, defer: $defer)],
    };
    foreach ($values as $name => $value) {
        check($value === $valueOf($name), "$space $name", $value);
    }

    match (mt_rand(1, 32)) {
        1, 2 => $cache->set($key, $valueOf($key), 1, tagsOf($key)),
        3 => $cache->setMulti($valuesOf($keys), 1, ['batch']),
        4 => mt_rand(0, 1) ? $cache->add($key, $valueOf($key), 1) : $cache->touch($key, 1),
        5 => mt_rand(0, 1) ? $cache->delete($key) : $cache->expire($key),
        6 => mt_rand(0, 1) ? $cache->deleteTags(tagsOf($key)) : $cache->expireTags(['batch', ...tagsOf($key)]),
        7 => mt_rand(0, 500) || $cache->clear(),
        8 => checkInvalidation(),
        9 => stepCounter($cache, mt_rand(1, 50)),
        10, 11, 12, 13 => Cache::endRequest(),
        default => null,
    };
}

function stepCounter(Cache $cache, int $number): void
{
    $count = $cache->increment($key = "counter:$number", initial: $number * COUNTER_RANGE);
    check($count === false || intdiv($count, COUNTER_RANGE) === $number, $key, $count);
}
