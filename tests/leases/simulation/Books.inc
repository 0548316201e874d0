<?php

declare(strict_types=1);

namespace McProxy\Tests\Simulation;

use McProxy\Tests\Item;

enum Promise: string
{
    case Genuine = 'an answer is a value of its key';
    case Fenced = 'a delete or set that has returned is not undone';
    case StaleBound = 'no value is served past a stale bound';
    case StaleIsRebuilt = 'a stale value gets a builder';
    case OneLease = 'at most one lease is live, until two builds have failed';
    case Lands = 'a build lands unless something overtook it';
    case TwoBuilds = 'no answer is more than two builds old';
    case LiveLease = 'nobody waits without a live lease';
    case TwoVoids = 'nobody waits on after two voided claims';
    case Rounds = 'nobody waits while a round of builders has room';
    case Returns = 'every caller returns within its wait';
}

/**
 * Checks the promises against what the scheduler saw: calls, requests, sleeps, builds and answers. Of an item it knows
 * only whether it has changed and which value is in it, so a claim is any change that a reader makes before it builds.
 */
final class Books
{
    private const LONGEST_WAIT = 60;
    /** For the requests between reading a clock and acting on it. */
    private const SLACK = 0.1;

    public float $now = 0;
    /** @var array<string, Key> */
    public array $keys = [];
    /** @var array<string, float> when each promise was first broken */
    public array $broken = [];
    /** @var array<string, int> */
    public array $events = [];
    /** @var array<string, Value> by their text */
    private array $values = [];

    public function __construct(private Weather $weather)
    {
        foreach ($weather->keys as $name) {
            $this->keys[$name] = new Key($name);
        }
    }

    public function count(string $event, bool $happened = true): void
    {
        $this->events[$event] = ($this->events[$event] ?? 0) + (int) $happened;
    }

    public function begin(int $actor, Role $role, array $keys, array $options): Call
    {
        $call = new Call($actor, $role, $options, $this->now);
        foreach ($keys as $name) {
            $call->visits[$name] = new Visit($this->keys[$name], $this->keys[$name]->floor);
        }
        return $call;
    }

    /** What a set or a builder gets from the source now. */
    public function produce(Call $call, string $name, bool $storable = true): string
    {
        $text = "<$name#" . count($this->values) . '>';
        $bornAt = $call->role === Role::Set ? INF : $this->now;
        $value = new Value($text, $bornAt, $call->options['timeout'], $call->options['stale'] ?? null);

        $value->claim = $call->visits[$name]->claim;
        $call->visits[$name]->value = $storable ? $value : null;
        $this->keys[$name]->values[] = $this->values[$text] = $value;
        return $text;
    }

    public function builds(Call $call, array $keys, Ending $ending): void
    {
        $call->threw = $ending === Ending::Throws;
        $call->buildBegan = $this->now;
        foreach ($keys as $name) {
            $call->visits[$name]->built = true;
            $this->count('builds without a lease', !$call->visits[$name]->claim);
        }
    }

    public function hasBuilt(Call $call): void
    {
        foreach ($call->visits as $visit) {
            $visit->key->longestBuild = max($visit->key->longestBuild, $this->now - $call->buildBegan + 0.001);
        }
        $call->buildBegan = null;
    }

    public function reads(Call $call, string $name): void
    {
        $visit = $call->visits[$name];
        if ($visit->built) {
            return;
        }
        // Only now is it certain that this key, of all those in a batch, was one that the sleep was for.
        if ($visit->sleptSinceRead) {
            $this->waited($visit);
        }
        if ($visit->saw !== $visit->key->claim) {
            $visit->watchedSince = $this->now;
        }
        $visit->saw = $visit->key->claim;
        $visit->readAt = $this->now;
        $visit->sleptSinceRead = $visit->asksMailbox = false;
        $visit->objection = $this->objectionToWaiting($visit);
    }

    public function readsMailbox(Call $call, string $digest): void
    {
        foreach ($call->visits as $name => $visit) {
            $visit->asksMailbox = $visit->asksMailbox || str_starts_with(hash('sha256', $name), $digest);
        }
    }

    public function sleeps(Call $call, float $seconds): void
    {
        $call->slept += $seconds;
        $this->expect(Promise::Returns, $call->slept <= ($call->options['wait'] ?? self::LONGEST_WAIT) + 0.001);
        foreach ($call->visits as $visit) {
            $visit->sleptSinceRead = true;
        }
    }

    /** The item after a request that may have changed it. Without a call, the server dropped it. */
    public function wrote(?Call $call, string $name, ?Item $item): void
    {
        $key = $this->keys[$name];
        $visit = $call?->visits[$name];
        $isClaim = $visit && !$visit->built && in_array($call->role, [Role::Remember, Role::Get], true);
        if ($visit) {
            $visit->triedToWrite = true;
        }
        if ($item?->bytes === $key->bytes) {
            $this->count('lost claims', $isClaim);
            return;
        }
        $before = $key->value;
        $key->bytes = $item?->bytes;
        $key->value = $item ? $this->valueIn($item->bytes) : null;
        // A server may drop an item up to a second early.
        $key->dropsAt = $item && $item->ttl >= 0 ? $this->now + $item->ttl - 1 : INF;

        if (!$item) {
            $key->claim = null;
        } elseif ($key->value && $key->value !== $before) {
            $this->stored($visit);
        } elseif ($isClaim) {
            $this->claimed($call, $visit);
        } elseif ($visit->built && $visit->claim) {
            $visit->claim->released = true;
            $this->count('releases');
        } elseif ($call->role === Role::Expire && $key->claim) {
            $this->count('expiries during a build', !$key->claim->released);
            if ($key->claim->released || $key->claim->call->role === Role::Get) {
                $key->claim->mayBeVoid = $key->claim->origin->mayBeVoid = true;
            }
        }
    }

    /** @param array<string, string> $answers */
    public function returned(Call $call, array $answers): void
    {
        foreach ($call->visits as $name => $visit) {
            match ($call->role) {
                Role::Remember, Role::Get => $this->answered($call, $visit, $answers[$name] ?? null),
                Role::Set, Role::Delete => $this->replaced($call, $visit),
                Role::Expire => $this->expired($call, $visit->key),
            };
        }
    }

    private function expect(Promise $promise, bool $kept): void
    {
        if (!$kept) {
            $this->broken[$promise->value] ??= $this->now;
        }
    }

    private function valueIn(string $bytes): ?Value
    {
        return preg_match('/<key:\w+#\d+>/', $bytes, $match) ? $this->values[$match[0]] : null;
    }

    private function mayBeLive(?Claim $claim, float $at): bool
    {
        return $claim && $at <= $claim->at + $claim->longest() + $this->weather->skew;
    }

    private function objectionToWaiting(Visit $visit): ?Promise
    {
        $claim = $visit->saw;

        return match (true) {
            $visit->voidsWaitedFor() >= 2 => Promise::TwoVoids,
            $claim?->hasRoomBeside() && !$visit->key->value => Promise::Rounds,
            !$this->mayBeLive($claim, $this->now),
            $claim->released && !$visit->key->value,
            $this->now > $visit->watchedSince + $claim->longest() + self::SLACK => Promise::LiveLease,
            default => null,
        };
    }

    private function waited(Visit $visit): void
    {
        // The result of a build that has lost its claim is still handed to those who waited for it.
        if ($visit->asksMailbox) {
            $awaited = end($visit->waitedFor) ?: null;
            $this->expect(Promise::LiveLease, $this->mayBeLive($awaited, $visit->readAt - self::SLACK));
            return;
        }
        if ($visit->objection) {
            $this->expect($visit->objection, false);
        }
        if ($visit->saw) {
            $this->count('waits', !$visit->waitedFor);
            $visit->waitedFor[spl_object_id($visit->saw)] = $visit->saw;
        }
    }

    private function claimed(Call $call, Visit $visit): void
    {
        $key = $visit->key;
        $previous = $key->claim;

        // A process that get() told to rebuild may claim the key anew, with remember().
        $isHeld = $previous && !$previous->released && !$previous->mayBeVoid;
        if ($isHeld && $previous->failures() >= 2) {
            $this->count('builders side by side');
        } elseif ($isHeld && $previous->call->actor !== $call->actor) {
            // Its lease began no earlier than the read that led to it.
            $end = $previous->call->visits[$key->name]->readAt + Weather::LEASE - $this->weather->skew;
            $this->expect(Promise::OneLease, $this->now >= $end - 0.001);
            $this->count('takeovers');
        }
        $length = $call->options['lease'] ?? max(Weather::LEASE, 2 * $key->longestBuild);
        $length = max($length, $previous->length ?? 0);
        $key->claim = $visit->claim = new Claim($call, $this->now, $length, $key->value, $previous);

        // The first claim on a value is the last thing to lengthen its life.
        if ($key->value?->deadAt === INF) {
            $life = $key->value->storedAt + 2 * $key->value->timeout;
            $key->value->deadAt = max($life, $this->now + 2 * $key->claim->longest());
        }
    }

    private function stored(Visit $visit): void
    {
        $value = $visit->key->value;
        $value->storedAt = $this->now;
        // Without a bound of its own, a value is fresh to the end of a whole second.
        $value->staleAt = min($value->staleAt, $this->now + $value->timeout + (int) ($value->stale === null));
        $value->deadAt = min($value->deadAt, $value->staleAt + ($value->stale ?? INF));

        $this->count('stores after a takeover', $visit->claim && $visit->claim !== $visit->key->claim);
        $this->count('stores for a failing key', $visit->built && !$visit->claim);
        $visit->key->claim = null;
    }

    private function replaced(Call $call, Visit $visit): void
    {
        $visit->key->floor = max($visit->key->floor, $call->began);
        if ($visit->value) {
            $visit->value->bornAt = $this->now;
        }
    }

    private function expired(Call $call, Key $key): void
    {
        foreach ($key->values as $value) {
            if ($value->bornAt < $call->began) {
                $value->staleAt = min($value->staleAt, $this->now);
                $value->deadAt = min($value->deadAt, $this->now + ($value->stale ?? INF));
            }
        }
    }

    private function answered(Call $call, Visit $visit, ?string $answer): void
    {
        if ($visit->claim && $visit->value) {
            $this->completed($visit);
        }
        if ($visit->built && !$visit->claim) {
            $this->count('waits ended by two voided claims', $visit->objection === Promise::TwoVoids);
        }

        if ($answer === null) {
            // remember() goes without an answer only if its own builder failed.
            $this->expect(Promise::Genuine, $call->role === Role::Get || $visit->built || $call->threw);
            return;
        }
        $value = $this->valueIn($answer);
        $this->expect(Promise::Genuine, in_array($value, $visit->key->values, true));
        if ($value) {
            $this->expect(Promise::Fenced, $value->bornAt >= $visit->floor);
        }
        if ($visit->asksMailbox && in_array($value?->claim?->origin, $visit->originsWaitedFor(), true)) {
            $this->count('results handed over');
        } elseif ($value && $value->storedAt < $visit->readAt) {
            $this->served($call, $visit, $value);
        } else {
            $this->expect(Promise::Genuine, $visit->built);
        }
    }

    private function completed(Visit $visit): void
    {
        $origin = $visit->claim->origin;
        $this->expect(Promise::Lands, $visit->key->claim?->origin !== $origin || $origin->mayBeVoid);
        $this->count('fenced builds', $visit->value->storedAt === INF);
        if ($visit->claim->over) {
            $visit->claim->over->rebuiltAt[] = $this->now;
        }
    }

    private function served(Call $call, Visit $visit, Value $value): void
    {
        $earliest = $visit->readAt - $this->weather->skew;
        $bound = min($value->deadAt, $value->staleAt + ($call->options['stale'] ?? INF));

        $this->expect(Promise::StaleBound, $earliest <= $bound);
        $this->expect(Promise::TwoBuilds, ($value->rebuiltAt[1] ?? INF) > $call->began);
        if ($earliest > $value->staleAt) {
            $hasBuilder = $visit->triedToWrite || $visit->built || $this->mayBeLive($visit->saw, $visit->readAt);
            $this->expect(Promise::StaleIsRebuilt, $hasBuilder);
            $this->count('stale answers');
        }
    }
}
