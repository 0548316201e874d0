<?php

declare(strict_types=1);

namespace McProxy\Bench;

/** One row of the trouble benchmark: what goes wrong with a key, and who asks for it meanwhile. */
final class Trouble
{
    public const KEY = 'troubled.1';
    /** Another key that the same code reads. */
    public const SIBLING = 'troubled.2';
    /** For how long requests arrive. */
    public const SECONDS = 4;
    /** A value's size that puts it in another of memcached's slab classes than a claim. */
    public const LARGE = 50_000;

    /**
     * @param float $cost seconds that a build takes
     * @param list<Outcome> $first how the first builds end
     * @param non-empty-list<Outcome> $then how the later ones end, in rotation
     * @param int $bytes the value's size, which compression does not lessen
     * @param bool $warm whether the key has a value at the start
     * @param bool $known whether the site has built SIBLING before, at the same cost
     * @param bool $elsewhere whether another host gets a request just before the first, and so has the first build
     * @param list<Event> $before what happens before the first request
     * @param list<array{float, Event}> $events what happens at which second, in order
     * @param list<string> $server memcached's options
     * @param int $callers how many requests there are for the key
     * @param bool $burst whether they come at once, rather than evenly
     * @param bool $remember whether mcproxy's page calls remember(), rather than get() and set()
     * @param array<string, string> $settings mcproxy's
     * @param array<string, int|float> $targets the most that mcproxy may score, by the names in Trial::MEASURES
     * @param float $ofPlain the most builds that mcproxy may have for each of plain get and set's
     */
    public function __construct(
        public readonly string $title,
        public readonly float $cost = 0.3,
        private array $first = [],
        private array $then = [Outcome::Value],
        public readonly int $bytes = 100,
        public readonly int $timeout = 60,
        public readonly bool $warm = false,
        public readonly bool $known = false,
        public readonly bool $elsewhere = false,
        public readonly array $before = [],
        public readonly array $events = [],
        public readonly array $server = [],
        public readonly int $callers = 80,
        public readonly bool $burst = false,
        public readonly bool $remember = true,
        public readonly array $settings = [],
        public readonly array $targets = [],
        public readonly float $ofPlain = 1.1,
    ) {
    }

    /** @return array<string, self> */
    public static function all(): array
    {
        return require __DIR__ . '/troubles.inc';
    }

    /** @param int $build counted from 0 */
    public function outcome(int $build): Outcome
    {
        return $this->first[$build] ?? $this->then[($build - count($this->first)) % count($this->then)];
    }
}
