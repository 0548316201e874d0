<?php

declare(strict_types=1);

namespace McProxy\Tests\Simulation;

// What the books keep. Times are the scheduler's seconds, and no two steps share one.

final class Call
{
    public float $slept = 0;
    public ?float $buildBegan = null;
    public bool $threw = false;
    /** @var array<string, Visit> by key */
    public array $visits = [];

    public function __construct(
        public readonly int $actor,
        public readonly Role $role,
        public readonly array $options,
        public readonly float $began,
    ) {
    }
}

/** One call's dealings with one key. */
final class Visit
{
    /** Its last read before it built or answered, and the claim on the key at that moment. */
    public float $readAt = 0;
    public ?Claim $saw = null;
    public float $watchedSince = 0;
    /** Why it would be wrong to wait after that read. */
    public ?Promise $objection = null;
    public bool $sleptSinceRead = false;
    /** @var array<int, Claim> */
    public array $waitedFor = [];
    public bool $triedToWrite = false;
    public ?Claim $claim = null;
    public bool $built = false;
    /** What it built or set, if that is fit to be stored. */
    public ?Value $value = null;

    /** @param float $floor values from before this were deleted or replaced by the time that the call began */
    public function __construct(public readonly Key $key, public readonly float $floor)
    {
    }

    /** A claim and its takeovers count once. To a caller that still waits, one that was stored is as good as void. */
    public function voidsWaitedFor(): int
    {
        $origins = array_column($this->waitedFor, 'origin');
        $ended = array_filter($origins, fn (Claim $origin) => $origin !== $this->saw?->origin);
        return count(array_unique(array_map(spl_object_id(...), $ended)));
    }

    /** Since the key last had no claim, and with no plain get() in between, which knows nothing of failures. */
    public function failuresWaitedFor(): int
    {
        $failures = 0;
        for ($claim = $this->saw; $claim?->call->role === Role::Remember; $claim = $claim->previous) {
            if ($claim->mayBeVoid) {
                break;
            }
            $failures += (int) ($claim->released && isset($this->waitedFor[spl_object_id($claim)]));
        }
        return $failures;
    }
}

final class Key
{
    public ?string $bytes = null;
    public ?Value $value = null;
    public ?Claim $claim = null;
    /** When the server would drop the item, if its clock ran. */
    public float $dropsAt = INF;
    public float $floor = 0;
    public float $longestBuild = 0;
    /** @var list<Value> */
    public array $values = [];

    public function __construct(public readonly string $name)
    {
    }
}

final class Value
{
    public float $storedAt = INF;
    /** The latest moments at which it may turn stale, and stop being served. */
    public float $staleAt = INF;
    public float $deadAt = INF;
    /** @var list<float> when each build that was meant to replace it had been completed */
    public array $rebuiltAt = [];

    /** @param float $bornAt when its builder read the source, or its set() returned */
    public function __construct(
        public readonly string $text,
        public float $bornAt,
        public readonly int $timeout,
        public readonly ?int $stale,
    ) {
    }
}

final class Claim
{
    /** Whether its holder has failed, and given it up. */
    public bool $released = false;
    /** Whether an expire() may have voided it, which it may unless a builder will come to store under it. */
    public bool $mayBeVoid = false;
    /** The first of the takeovers that led to this one. Any of their builders may store. */
    public readonly self $origin;
    public readonly int $takeovers;

    /** @param float $length the most that a first lease may last */
    public function __construct(
        public readonly Call $call,
        public readonly float $at,
        public readonly float $length,
        public readonly ?Value $over,
        public readonly ?self $previous,
    ) {
        $this->origin = $previous->origin ?? $this;
        $this->takeovers = $previous ? $previous->takeovers + 1 : 0;
    }

    public function longest(): float
    {
        return $this->length * 2 ** $this->takeovers;
    }
}
