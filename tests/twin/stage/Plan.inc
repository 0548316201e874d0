<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** All that a seed decides. Both sides play the same plan. */
final class Plan
{
    /**
     * Every timeout is a multiple of this. A visit comes an odd number of halves of it before its trouble ends, so
     * none of its calls times out near that end, where chance would decide.
     */
    public const BEAT = 0.5;
    private const WORKLOADS = [
        CacheAside::class,
        Token::class,
        Lock::class,
        Counter::class,
        Batch::class,
        Login::class,
    ];
    private const RACES = [RacedSet::class, RacedDelete::class];

    /** The program's own timeout, if it sets one. */
    public readonly ?float $timeout;
    /** @var list<Race> */
    public readonly array $races;
    /** @var list<Trouble> */
    public readonly array $troubles;
    private int $keys = 0;

    public function __construct(int $seed)
    {
        mt_srand($seed);
        $this->timeout = $seed % 2 === 0 ? self::BEAT : null;
        $this->races = array_map($this->workload(...), self::RACES);
        $kinds = ['pause', 'pause', mt_rand(0, 2) ? 'cut' : 'restart'];
        shuffle($kinds);
        $draw = fn () => $this->workload(self::WORKLOADS[array_rand(self::WORKLOADS)]);
        $this->troubles = array_map(static fn (string $kind) => new Trouble($kind, $draw), $kinds);
    }

    private function workload(string $class): Workload
    {
        return new $class(substr(strrchr($class, '\\'), 1) . ++$this->keys);
    }
}
