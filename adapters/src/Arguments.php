<?php

declare(strict_types=1);

namespace McProxy\Adapter;

/**
 * The rules for keys and lifetimes that PSR-6 and PSR-16 share. Each has its own exception, whose class is $error.
 *
 * Version 1 of their interfaces has no parameter types, so the adapters must take mixed and check here.
 *
 * @internal
 */
final class Arguments
{
    private const RESERVED = '{}()/\\@:';

    /** @param class-string<\InvalidArgumentException> $error */
    public static function key(mixed $key, string $error, string $noun = 'key'): string
    {
        if (!is_string($key)) {
            throw new $error("A cache $noun must be a string, " . get_debug_type($key) . ' given');
        }
        if ($key === '') {
            throw new $error("A cache $noun must not be empty");
        }
        if (strpbrk($key, self::RESERVED) !== false) {
            throw new $error("The cache $noun \"$key\" must not contain any of " . self::RESERVED);
        }
        return $key;
    }

    /**
     * @param class-string<\InvalidArgumentException> $error
     * @return list<string>
     */
    public static function keys(mixed $keys, string $error, string $noun = 'key'): array
    {
        if (!is_iterable($keys)) {
            throw new $error("Cache {$noun}s must be iterable, " . get_debug_type($keys) . ' given');
        }
        $checked = [];
        foreach ($keys as $key) {
            $checked[] = self::key($key, $error, $noun);
        }
        return $checked;
    }

    /** @param class-string<\InvalidArgumentException> $error */
    public static function seconds(mixed $ttl, string $error): ?int
    {
        if ($ttl instanceof \DateInterval) {
            $now = new \DateTimeImmutable('@' . time());
            return $now->add($ttl)->getTimestamp() - $now->getTimestamp();
        }
        if ($ttl !== null && !is_int($ttl)) {
            throw new $error('A TTL must be an integer, a DateInterval or null, ' . get_debug_type($ttl) . ' given');
        }
        return $ttl;
    }
}
