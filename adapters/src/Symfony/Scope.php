<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

use McProxy\Adapter\Arguments;
use McProxy\Adapter\InvalidPoolArgument;

/**
 * Turns the keys of a pool, or of one of its sub-namespaces, into names for McProxy\Cache.
 *
 * Like Symfony, it applies PSR-6's rules for keys and tags only while assertions are on. Its own names and tags have
 * braces, which those rules reserve.
 *
 * @internal
 */
final class Scope
{
    /** @param list<string> $tags One for each sub-namespace, the outermost first. clear() invalidates the last. */
    public function __construct(private readonly string $prefix = '', public readonly array $tags = [])
    {
    }

    public function within(string $namespace): self
    {
        $prefix = $this->prefix . '{' . Arguments::key($namespace, InvalidPoolArgument::class, 'namespace') . '}';
        return new self($prefix, [...$this->tags, $prefix]);
    }

    public function name(mixed $key): string
    {
        assert(Arguments::key($key, InvalidPoolArgument::class) !== '');
        return $this->prefix . self::text($key, 'key');
    }

    /**
     * @param array<mixed> $tags
     * @return list<string>
     */
    public static function checkTags(array $tags): array
    {
        $checked = [];
        foreach ($tags as $tag) {
            // An array turns the tag "7" into an integer.
            assert(is_int($tag) || Arguments::key($tag, InvalidPoolArgument::class, 'tag') !== '');
            $checked[] = self::text($tag, 'tag');
        }
        return $checked;
    }

    private static function text(mixed $given, string $noun): string
    {
        if (!is_scalar($given) && !$given instanceof \Stringable) {
            throw new InvalidPoolArgument("A cache $noun must be a string, " . get_debug_type($given) . ' given');
        }
        $text = (string) $given;
        return $text === '' ? '{}' : $text;
    }
}
