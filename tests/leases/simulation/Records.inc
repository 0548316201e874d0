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
    /** Whether it went on from that read to the mailbox of an earlier claim. */
    public bool $asksMailbox = false;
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
        $ended = array_filter($this->originsWaitedFor(), fn (Claim $origin) => $origin !== $this->saw?->origin);
        return count(array_unique(array_map(spl_object_id(...), $ended)));
    }

    /** @return list<Claim> */
    public function originsWaitedFor(): array
    {
        return array_column($this->waitedFor, 'origin');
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
    public ?Claim $claim = null;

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
    /** How many builders came before it, if none of them was taken over, overtaken or a plain get(). */
    private readonly ?int $place;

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
        $follows = $previous?->place !== null && !$previous->mayBeVoid
            && ($previous->released || ($previous->hasRoomBeside() && $at < $previous->at + Weather::LEASE / 2));
        $this->place = match (true) {
            $call->role !== Role::Remember => null,
            $previous === null => 0,
            default => $follows ? $previous->place + 1 : null,
        };
    }

    /** The rounds are of 1, 1, 2 and 4 builders. */
    public function hasRoomBeside(): bool
    {
        return in_array($this->place, [2, 4, 5, 6], true) && !$this->mayBeVoid;
    }

    /** A process that was started anew after being killed knows that its predecessor is dead. */
    private function hasFailedBefore(self $next): bool
    {
        return $this->released || $this->call->actor === $next->call->actor;
    }

    public function failures(): int
    {
        return $this->previous ? (int) $this->previous->hasFailedBefore($this) + $this->previous->failures() : 0;
    }

    public function longest(): float
    {
        return $this->length * 2 ** $this->takeovers;
    }
}
