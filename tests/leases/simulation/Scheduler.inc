<?php

declare(strict_types=1);

namespace McProxy\Tests\Simulation;

final class Outcome
{
    /**
     * @param list<string> $trace
     * @param array<string, float> $broken when each promise was first broken
     * @param array<string, int> $events
     */
    public function __construct(
        public readonly array $trace,
        public readonly array $broken,
        public readonly array $events,
    ) {
    }
}

/** Plays one seed: wakes one actor at a time, in the order of a virtual clock, and tells the books what it did. */
final class Scheduler
{
    private const CALLS = 80;
    private const LONGEST_REST = 0.2;

    private Books $books;
    /** @var list<string> */
    private array $trace = [];
    /** @var array<string, Kind> */
    private array $kinds;
    private int $now = 0;
    private int $calls = 0;

    /** @param class-string<Calls> $client */
    public function __construct(private Stage $stage, private Weather $weather, private string $client = Calls::class)
    {
        $this->books = new Books($this->weather);
        $this->kinds = Kind::all();
        $this->trace[] = (string) $weather;
    }

    /** Runs until every call has returned, or one of these promises is broken. */
    public function run(Promise ...$watched): Outcome
    {
        $watched = array_flip(array_column($watched, 'value'));
        foreach ($this->stage->actors as $actor) {
            $actor->skew = $this->weather->span(0, $this->weather->skew);
            $actor->wakesAt = $this->weather->span(0, 0.005);
        }
        while (!array_intersect_key($this->books->broken, $watched) && ($actor = $this->nextActor())) {
            $this->now = max($this->now + 1, $actor->wakesAt);
            $this->books->now = $this->now / 1e6;
            $this->evict($actor->call === null);
            $actor->doomed ? $this->kill($actor) : $this->step($actor);
        }

        array_map(static fn (Actor $actor) => $actor->kill(), $this->stage->actors);
        $this->stage->client()->request("flush_all\r\n");
        return new Outcome($this->trace, $this->books->broken, array_filter($this->books->events));
    }

    private function nextActor(): ?Actor
    {
        $next = null;
        foreach ($this->stage->actors as $actor) {
            if (($actor->call || $this->calls < self::CALLS) && $actor->wakesAt < ($next->wakesAt ?? PHP_INT_MAX)) {
                $next = $actor;
            }
        }
        return $next;
    }

    private function note(?Actor $actor, string $what): void
    {
        $this->trace[] = sprintf('%9.6f %s %s', $this->books->now, $actor->id ?? '-', $what);
    }

    private function evict(bool $byChance): void
    {
        foreach ($this->books->keys as $name => $key) {
            $unlucky = $byChance && $key->bytes !== null && $this->weather->brings('eviction');
            if ($unlucky || $this->books->now >= $key->dropsAt) {
                $this->stage->client()->delete($name);
                $this->books->wrote(null, $name, null);
                $this->books->count('evictions');
                $this->note(null, "$name is evicted");
            }
        }
    }

    private function kill(Actor $actor): void
    {
        $this->books->count($actor->call->buildBegan === null ? 'kills between requests' : 'killed builders');
        $this->note($actor, 'is killed');
        $actor->kill();
    }

    /** Lets an actor run until it next stops. */
    private function step(Actor $actor): void
    {
        if ($actor->call?->buildBegan !== null) {
            $this->books->hasBuilt($actor->call);
        }
        $actor->wake($this->now, mt_rand());
        [$event, $detail] = $actor->next();
        if ($actor->request !== null) {
            $this->sent($actor);
        }
        while (!in_array($event, [Actor::BORN, Actor::SENDS, Actor::SLEEPS], true)) {
            match ($event) {
                'ready' => $this->beginCall($actor),
                'build' => $this->beginBuild($actor, $detail),
                'returned' => $this->endCall($actor, $detail),
            };
            [$event, $detail] = $actor->next();
        }
        $actor->wakesAt = $this->now + $this->stopped($actor, $event, $detail);
    }

    /** Gives the microseconds for which the actor stays stopped. */
    private function stopped(Actor $actor, string $event, string $detail): int
    {
        if ($event === Actor::BORN) {
            $this->note($actor, 'has exited');
            $this->books->count('exits');
            $actor->call = null;
        }
        if (!$actor->call) {
            return $this->weather->span(0, self::LONGEST_REST);
        }
        if ($event === Actor::SENDS) {
            $actor->request = $detail;
            $actor->doomed = $this->weather->brings('kill', 0.05);
            return $this->weather->latency();
        }
        if ($actor->call->buildBegan === null) {
            $this->books->sleeps($actor->call, (int) $detail / 1e6);
        }
        return (int) $detail;
    }

    private function sent(Actor $actor): void
    {
        preg_match_all('/^([a-z]+) ([^\r]*)\r$/m', $actor->request, $commands, PREG_SET_ORDER);
        $actor->request = null;

        foreach ($commands as [, $verb, $arguments]) {
            preg_match_all('/mcp1:r:(\w+)/', $verb === 'get' ? $arguments : '', $mailboxes);
            foreach ($mailboxes[1] as $digest) {
                $this->books->readsMailbox($actor->call, $digest);
                $this->note($actor, '  reads a mailbox');
            }
            foreach (array_intersect(explode(' ', $arguments), array_keys($actor->call->visits)) as $name) {
                if (in_array($verb, ['get', 'gets', 'mg'], true)) {
                    $this->books->reads($actor->call, $name);
                    $this->note($actor, "  $verb $name");
                } else {
                    $item = $this->stage->client()->inspect($name);
                    $outcome = $item?->bytes === $this->books->keys[$name]->bytes ? 'no change' : $item?->bytes;
                    $this->books->wrote($actor->call, $name, $item);
                    $this->note($actor, "  $verb $name: " . ($outcome ?? 'gone'));
                }
            }
        }
    }

    private function pickKind(Role $role): string
    {
        $names = [];
        foreach ($this->kinds as $name => $kind) {
            array_push($names, ...array_fill(0, $kind->role === $role ? $kind->weight : 0, $name));
        }
        return $this->weather->pick($names);
    }

    private function beginCall(Actor $actor): void
    {
        $role = $actor->owes ? Role::Set : $this->weather->role(editor: $actor->id === 1);
        $kind = $this->pickKind($role);
        $keys = $this->kinds[$kind]->batch
            ? $this->weather->pick([$this->weather->keys, array_reverse($this->weather->keys)])
            : [$actor->owes ?? $this->weather->pick($this->weather->keys)];
        $options = match ($role) {
            Role::Remember => $this->weather->options(),
            Role::Set => ['timeout' => 1],
            default => [],
        };

        $actor->owes = null;
        $actor->call = $this->books->begin($actor->id, $role, $keys, $options);
        if ($role === Role::Set) {
            $options['value'] = $this->books->produce($actor->call, $keys[0]);
        }
        $this->calls++;
        $this->books->count($kind);
        $this->note($actor, "$kind " . implode(' ', $keys) . ' ' . json_encode($options));
        $actor->answer([$this->client, $kind, $keys, $options]);
    }

    private function beginBuild(Actor $actor, array $keys): void
    {
        $ending = $this->weather->ending();
        $length = $this->weather->buildTime();
        $values = [];

        $this->books->builds($actor->call, $keys, $ending);
        foreach ($keys as $name) {
            if (!$this->weather->brings('omission')) {
                $values[$name] = $this->books->produce($actor->call, $name, $ending === Ending::Returns);
            }
        }
        $actor->doomed = $this->weather->brings('kill');
        $this->books->count('values too large', $ending === Ending::Overflows);
        $this->note($actor, sprintf('builds %s: %s %s', implode(' ', $keys), $ending->name, implode(' ', $values)));
        $actor->answer([$values, $length, $ending]);
    }

    private function endCall(Actor $actor, array $answers): void
    {
        $this->books->returned($actor->call, $answers);
        if ($actor->call->role === Role::Get && $this->weather->pick([true, false])) {
            $actor->owes = array_key_first(array_diff_key($actor->call->visits, $answers));
        }
        $this->note($actor, 'returns ' . implode(' ', preg_replace('/>.*/s', '>', $answers)));
        $actor->call = null;
    }
}
