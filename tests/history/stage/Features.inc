<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** What one play uses. The first seeds are chosen to meet every pair of features, and the rest at random. */
final class Features
{
    /** A play has one of each list. Those that begin with "no" count in pairs too. */
    public const CHOICES = [
        ['MC', 'Cache', 'MC in Cache', 'Cache in MC'],
        ['no nesting', 'nesting'],
        ['no early tags', 'early tags'],
        ['no late tags', 'late tags'],
        ['no clear', 'clear'],
        ['no defer', 'defer'],
        ['no staleIfError', 'staleIfError'],
        ['no batches', 'batches'],
        ['no local_ttl', 'local_ttl'],
        ['no prefetch', 'prefetch'],
        ['one server', 'two servers', 'twemproxy'],
        ['no cuts', 'short cuts', 'a long cut'],
        ['no kills', 'kills'],
        ['no slow builds', 'slow builds', 'slow builds in FPM'],
        ['no counter', 'a counter'],
        ['no guard', 'a guard'],
        ['no Memcached', 'Memcached'],
        ['no tokens', 'tokens'],
    ];
    /** What each feature rules out in the lists after its own. */
    public const CONFLICTS = [
        'MC' => ['early tags', 'late tags', 'clear', 'defer'],
        'MC in Cache' => ['no nesting'],
        'Cache in MC' => ['no nesting'],
        // Repairing a missed step removes the count.
        'short cuts' => ['a counter'],
        'a long cut' => ['a counter'],
    ];
    /** Each of the first seeds takes the best of this many draws. */
    private const DRAWS = 300;

    /** @var list<list<string>> */
    private static array $covering = [];
    /** @var array<string, bool> for every feature, whether the play has it */
    private array $chosen = [];

    /** @param list<string> $names for a list with none among them, its first is taken */
    public function __construct(public readonly int $seed, array $names)
    {
        foreach (self::CHOICES as $choices) {
            $choice = current(array_intersect($choices, $names)) ?: $choices[0];
            $this->chosen += [$choice => true] + array_fill_keys($choices, false);
        }
        array_map($this->has(...), $names);
    }

    public static function ofSeed(int $seed): self
    {
        return new self($seed, self::covering()[$seed - 1] ?? self::draws($seed)->current());
    }

    /** How many seeds it takes, from 1, to meet every pair. */
    public static function coveringSeeds(): int
    {
        return count(self::covering());
    }

    public function has(string $name): bool
    {
        return $this->chosen[$name] ?? throw new \DomainException("There is no feature \"$name\"");
    }

    public function hasTags(): bool
    {
        return $this->has('early tags') || $this->has('late tags');
    }

    /** @return list<string> those that build, the inner one first */
    public function classes(): array
    {
        return explode(' in ', array_key_first($this->chosen));
    }

    /** @return list<string> */
    public function allClasses(): array
    {
        return [...($this->has('Memcached') ? ['Memcached'] : []), ...$this->classes()];
    }

    public function __toString(): string
    {
        $names = preg_grep('/^no /', array_keys($this->chosen, true), PREG_GREP_INVERT);
        return "Seed $this->seed (" . implode(', ', $names) . ')';
    }

    /** @return list<list<string>> */
    private static function covering(): array
    {
        if (self::$covering === []) {
            for ($met = []; $names = self::mostNovel(count(self::$covering) + 1, $met); $met += self::pairs($names)) {
                self::$covering[] = $names;
            }
        }
        return self::$covering;
    }

    /** @return ?list<string> null if no draw has a pair that is new */
    private static function mostNovel(int $seed, array $met): ?array
    {
        [$best, $mostNew] = [null, 0];
        foreach (new \LimitIterator(self::draws($seed), 0, self::DRAWS) as $names) {
            if (($new = count(array_diff_key(self::pairs($names), $met))) > $mostNew) {
                [$best, $mostNew] = [$names, $new];
            }
        }
        return $best;
    }

    /** @return \Generator<list<string>> without end. It uses a hash, whose results are the same on every PHP. */
    private static function draws(int $seed): \Generator
    {
        for ($draw = 0;; $draw++) {
            $bytes = hash('sha512', "$seed $draw", true);
            $names = $barred = [];
            foreach (self::CHOICES as $i => $choices) {
                $choices = array_values(array_diff($choices, $barred));
                $names[] = $name = $choices[ord($bytes[$i]) % count($choices)];
                array_push($barred, ...self::CONFLICTS[$name] ?? []);
            }
            yield $names;
        }
    }

    /** @return array<string, true> */
    private static function pairs(array $names): array
    {
        $pairs = [];
        foreach ($names as $i => $name) {
            foreach (array_slice($names, 0, $i) as $other) {
                $pairs["$other + $name"] = true;
            }
        }
        return $pairs;
    }
}
