<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/**
 * The site's keys. Prices come from rows, lists from prices and pages from lists. Sessions and tokens are written
 * directly, so they alone can be Memcached's, which promises nothing about a value that is built during a change.
 */
final class Catalog
{
    public const ROWS = 5;
    public const SESSION_TAG = 'members';
    /** In the default namespace, which the site never clears. */
    public const COUNTER = 'visits';
    private const SESSIONS = 10;
    private const TOKENS = 32;
    /** Inner ones first. */
    private const LEVELS = ['price', 'list', 'page'];
    private const PARTS = [
        'list:0' => ['price:0'],
        'list:1' => ['price:1', 'price:2'],
        'list:2' => ['price:2', 'price:3', 'price:4'],
        'page:0' => ['list:0'],
        'page:1' => ['list:1', 'price:0'],
        'page:2' => ['list:0', 'list:1', 'list:2'],
    ];

    /** @var list<string> inner ones first */
    public readonly array $built;
    /** @var list<string> */
    public readonly array $sessions;
    /** @var list<string> all of one class */
    public readonly array $tokens;
    /** @var array<string, string> */
    private array $classes = [];
    /** @var array<string, list<int>> */
    private array $rows = [];
    /** @var array<string, list<string>> */
    private array $tags = [];
    /** @var array<string, list<string>> */
    private array $siblings = [];

    public function __construct(Features $features)
    {
        $this->built = [...self::numbered('price', self::ROWS), ...array_keys(self::PARTS)];
        $this->sessions = self::numbered('session', self::SESSIONS);
        $this->tokens = self::numbered('token', self::TOKENS);
        // The classes take turns from level to level, and from session to session.
        [$building, $all] = [$features->classes(), $features->allClasses()];
        foreach ([...$this->built, ...$this->sessions, ...$this->tokens] as $key) {
            $this->classes[$key] = match (self::kind($key)) {
                'session' => $all[self::number($key) % count($all)],
                'token' => $all[0],
                default => $building[array_search(self::kind($key), self::LEVELS) % count($building)],
            };
        }
    }

    public static function kind(string $key): string
    {
        return strstr($key, ':', true);
    }

    public static function rowTag(int $row): string
    {
        return "row:$row";
    }

    public function classOf(string $key): string
    {
        return $this->classes[$key];
    }

    /** @return list<string> */
    public function parts(string $key): array
    {
        return self::PARTS[$key] ?? [];
    }

    /** @return list<int> all that go into a key, through its parts too */
    public function rows(string $key): array
    {
        return $this->rows[$key] ??= self::kind($key) === 'price'
            ? [self::number($key)]
            : array_values(array_unique(array_merge(...array_map($this->rows(...), $this->parts($key)))));
    }

    /** @return list<string> what a value that is built for the keys needs: a tag for each row, and one for its level */
    public function tags(array $keys): array
    {
        return $this->tags[implode(' ', $keys)] ??= [
            ...array_map(self::rowTag(...), array_unique(array_merge(...array_map($this->rows(...), $keys)))),
            self::kind($keys[0]),
        ];
    }

    /** @return array<string, list<string>> by level, inner ones first, the keys that a row goes into */
    public function dependents(int $row): array
    {
        $levels = [];
        foreach ($this->built as $key) {
            if (in_array($row, $this->rows($key), true)) {
                $levels[self::kind($key)][] = $key;
            }
        }
        return $levels;
    }

    /** @return list<string> the keys that can be in one batch with a key, itself included */
    public function siblings(string $key): array
    {
        $isAlike = fn (string $other) => self::kind($other) === self::kind($key)
            && $this->classOf($other) === $this->classOf($key);
        return $this->siblings[$key] ??= array_values(array_filter(array_keys($this->classes), $isAlike));
    }

    private static function number(string $key): int
    {
        return (int) explode(':', $key)[1];
    }

    private static function numbered(string $kind, int $count): array
    {
        return array_map(static fn (int $number) => "$kind:$number", range(0, $count - 1));
    }
}
