<?php

/** One request of the soak. Every value follows from its key, so each read can be checked. */

declare(strict_types=1);

require __DIR__ . '/cache.inc';
require __DIR__ . '/memcached.inc';

const KEYS = 3000;
const COUNTER_RANGE = 1_000_000_000;

function valueOf(string $key): string|array
{
    return match (crc32($key) % 16) {
        0 => str_repeat("$key is compressed. ", 1500),
        1 => str_repeat("$key spans buffers. ", 600),
        2, 3, 4 => ['key' => $key, 'rows' => [1, 2.5, null, [$key]]],
        default => "value of $key",
    };
}

function check(bool $right, string $key, mixed $value): void
{
    if (!$right) {
        error_log("Wrong value for $key: " . substr(serialize($value), 0, 200));
        http_response_code(500);
    }
}

function checkAll(array $values): void
{
    foreach ($values as $key => $value) {
        check($value === valueOf($key), $key, $value);
    }
}

function someKey(): string
{
    return 'key:' . mt_rand(1, (int) ($_GET['keys'] ?? KEYS));
}

function getOrSet(string $key): void
{
    $value = MC::get($key);
    $value === false ? MC::set($key, valueOf($key), false, 1) : checkAll([$key => $value]);
}

function rememberSome(array $keys): void
{
    $build = static fn (array $missing): array => array_combine($missing, array_map(valueOf(...), $missing));
    $values = MC::rememberMulti($keys, 1, $build, wait: 0.05);
    check(array_keys($values) === array_values(array_unique($keys)), implode(' ', $keys), array_keys($values));
    checkAll($values);
}

/** Each counter keeps to a range of its own. */
function increment(int $number): void
{
    $count = MC::increment($key = "counter:$number");
    $count === false
        ? MC::add($key, $number * COUNTER_RANGE)
        : check(intdiv($count, COUNTER_RANGE) === $number, $key, $count);
}

for ($turn = 0; $turn < ($_GET['turns'] ?? 1); $turn++) {
    getOrSet($key = someKey());
    match (mt_rand(1, 24)) {
        1, 2 => checkAll(MC::getMulti([someKey(), someKey(), someKey(), someKey()])),
        3, 4 => checkAll([$key => MC::remember($key, 1, static fn (): string|array => valueOf($key), wait: 0.05)]),
        5 => rememberSome([someKey(), someKey(), someKey()]),
        6 => increment(mt_rand(1, 50)),
        7 => mt_rand(0, 1) ? MC::delete($key) : MC::expire($key),
        8, 9, 10, 11, 12, 13, 14, 15 => useCache($key),
        16, 17, 18, 19 => useMemcached($key),
        20, 21, 22 => useSession($key),
        default => null,
    };
}
