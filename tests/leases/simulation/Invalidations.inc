<?php

declare(strict_types=1);

namespace McProxy\Tests\Simulation;

use McProxy\{Build, Cache};

/** The calls that actors make on McProxy\Cache. Each key has a tag of its own, and one that all share. */
final class TagCalls
{
    public const SHARED_TAG = 'all';

    private Cache $cache;

    /** @param \Closure(list<string>): array<string, string> $build */
    public function __construct(private \Closure $build)
    {
        $this->cache = new Cache();
    }

    /** @param int $named how many of the tags the caller names. The builder adds the rest when it has built. */
    public function remember(array $keys, int $named, mixed ...$options): array
    {
        $tags = [self::SHARED_TAG, ...$keys];
        $build = function (array $missing, Build $build) use ($tags, $named): array {
            $values = ($this->build)($missing);
            $build->tag(...array_slice($tags, $named));
            return $values;
        };
        $options += ['ttl' => 60, 'lease' => Weather::LEASE, 'tags' => array_slice($tags, 0, $named)];
        $buildOne = static fn (Build $one): string => $build($keys, $one)[$keys[0]];

        $answers = count($keys) > 1
            ? $this->cache->rememberMulti($keys, ...$options, build: $build)
            : [$keys[0] => $this->cache->remember($keys[0], ...$options, build: $buildOne)];
        Cache::endRequest();
        return $answers;
    }

    public function get(array $keys): array
    {
        return count($keys) > 1
            ? $this->cache->getMulti($keys)
            : array_filter([$keys[0] => $this->cache->get($keys[0])]);
    }

    public function set(array $keys, string $value): array
    {
        return ['done' => $this->cache->set($keys[0], $value, 60, [self::SHARED_TAG, ...$keys])];
    }

    public function deleteTags(array $tags): array
    {
        return ['done' => $this->cache->deleteTags($tags)];
    }

    public function expireTags(array $tags): array
    {
        return ['done' => $this->cache->expireTags($tags)];
    }

    public function clear(array $tags): array
    {
        return ['done' => $this->cache->clear()];
    }
}

/**
 * Plays one seed of TagCalls while any item may be evicted, markers included. The promise: a call that begins after an
 * invalidation has returned gets no value whose build began before the invalidation did. After expireTags() that binds
 * only get(), since remember() is meant to serve the old value.
 */
final class Invalidations
{
    private const CALLS = 100;
    private const KEYS = ['a', 'b'];

    /** @var list<string> */
    private array $trace = [];
    private array $broken = [];
    private array $events = [];
    /** @var array<int, array> by actor: the kind, keys and start of its call, and the floors at that moment */
    private array $calls = [];
    /** @var array<string, array{string, int}> by value: its key, and when its build began. A set's is its return. */
    private array $origins = [];
    /** @var array<string, array<string, int>> by kind and key: when the last invalidation that has returned began */
    private array $floors = [];
    /** @var array<string, true> the names that actors have sent */
    private array $items = [];
    /** @var list<string> */
    private array $invalidations;
    private Weather $weather;
    private int $now = 0;
    private int $begun = 0;

    public function __construct(private Stage $stage, int $seed)
    {
        $this->weather = new Weather($seed, ['eviction' => [0, 0.02, 0.1][$seed % 3], 'slow' => 0.1, 'kill' => 0.05]);
        $all = ['deleteTags', 'expireTags', 'clear'];
        $this->invalidations = $this->weather->pick([$all, ...array_chunk($all, 1)]);
    }

    public function run(): Outcome
    {
        foreach ($this->stage->actors as $actor) {
            $actor->wakesAt = $this->weather->span(0, 0.005);
        }
        while (!$this->broken && ($actor = $this->nextActor())) {
            $this->now = max($this->now + 1, $actor->wakesAt);
            if ($this->items && $this->weather->brings('eviction')) {
                $this->evict($this->weather->pick(array_keys($this->items)));
            }
            $actor->doomed ? $this->kill($actor) : $this->step($actor);
        }
        array_map(static fn (Actor $actor) => $actor->kill(), $this->stage->actors);
        array_map($this->stage->client()->delete(...), array_keys($this->items));
        return new Outcome($this->trace, $this->broken, array_filter($this->events));
    }

    private function nextActor(): ?Actor
    {
        $next = null;
        foreach ($this->stage->actors as $actor) {
            $hasWork = isset($this->calls[$actor->id]) || $this->begun < self::CALLS;
            $next = $hasWork && $actor->wakesAt < ($next->wakesAt ?? PHP_INT_MAX) ? $actor : $next;
        }
        return $next;
    }

    private function note(?Actor $actor, string $what): void
    {
        $this->trace[] = sprintf('%9.6f %s %s', $this->now / 1e6, $actor->id ?? '-', $what);
    }

    private function count(string $event, bool $happened = true): void
    {
        $this->events[$event] = ($this->events[$event] ?? 0) + (int) $happened;
    }

    private function evict(string $name): void
    {
        $kinds = ['=' => 'values', 't' => 'tag markers', 'n' => 'namespace markers', 'e' => 'epochs'];
        $kind = match (true) {
            str_starts_with($name, 'mcp1:r:') => 'mailboxes',
            str_starts_with($name, 'mcp1:e:') => 'steps of epochs',
            default => $kinds[explode(':', $name)[2][0]],
        };
        $this->count("evicted $kind", $this->stage->client()->get($name) !== null);
        $this->stage->client()->delete($name);
        $this->note(null, "$name is evicted");
    }

    private function kill(Actor $actor): void
    {
        $this->count('kills');
        $this->note($actor, 'is killed');
        unset($this->calls[$actor->id]);
        $actor->kill();
    }

    private function step(Actor $actor): void
    {
        $actor->wake($this->now, mt_rand());
        if ($actor->request !== null) {
            preg_match_all('/\bmcp\d+:\S+/', $actor->request, $names);
            $this->items += array_fill_keys($names[0], true);
            $this->note($actor, '  ' . strtok($actor->request, ' ') . ' ' . implode(' ', $names[0]));
        }
        [$event, $detail] = $actor->next();
        while (!in_array($event, [Actor::SENDS, Actor::SLEEPS], true)) {
            match ($event) {
                'ready' => $this->beginCall($actor),
                'build' => $this->beginBuild($actor, $detail),
                'returned' => $this->endCall($actor, $detail),
            };
            [$event, $detail] = $actor->next();
        }
        $actor->request = $event === Actor::SENDS ? $detail : null;
        $actor->doomed = $event === Actor::SENDS && $this->weather->brings('kill', 0.1);
        $actor->wakesAt = $this->now + match (true) {
            $event === Actor::SENDS => $this->weather->latency(),
            isset($this->calls[$actor->id]) => (int) $detail,
            default => $this->weather->span(0, 0.1),
        };
    }

    private function produce(string $key, int $bornAt): string
    {
        $value = "<$key#" . count($this->origins) . '>';
        $this->origins[$value] = [$key, $bornAt];
        return $value;
    }

    private function beginCall(Actor $actor): void
    {
        $invalidates = mt_rand(1, 20) <= ($actor->id === 1 ? 10 : 1);
        $others = [...array_fill(0, 8, 'remember'), ...array_fill(0, 6, 'get'), 'set'];
        $kind = $this->weather->pick($invalidates ? $this->invalidations : $others);
        $keys = match (true) {
            $kind === 'clear', $invalidates && mt_rand(0, 1) => [TagCalls::SHARED_TAG],
            $kind !== 'set' && !mt_rand(0, 3) => self::KEYS,
            default => [$this->weather->pick(self::KEYS)],
        };
        $options = match ($kind) {
            'remember' => ['named' => $this->weather->pick([0, 0, 1, 3]), 'defer' => !mt_rand(0, 3)],
            'set' => ['value' => $this->produce($keys[0], PHP_INT_MAX)],
            default => [],
        };

        $this->calls[$actor->id] = [$kind, $keys, $options, $this->now, $this->floors];
        $this->begun++;
        $this->count($kind);
        $this->note($actor, "$kind " . implode(' ', $keys) . ' ' . json_encode($options));
        $actor->answer([TagCalls::class, $kind, $keys, $options]);
    }

    private function beginBuild(Actor $actor, array $keys): void
    {
        $values = array_combine($keys, array_map(fn (string $key) => $this->produce($key, $this->now), $keys));
        $this->note($actor, 'builds ' . implode(' ', $values));
        $actor->answer([$values, intdiv($this->weather->buildTime(), 2), Ending::Returns]);
    }

    private function endCall(Actor $actor, array $answers): void
    {
        [$kind, $keys, $options, $began, $floors] = $this->calls[$actor->id];
        unset($this->calls[$actor->id]);
        $this->note($actor, 'returns ' . json_encode($answers));

        if ($kind === 'set') {
            $this->origins[$options['value']][1] = $this->now;
        } elseif ($kind === 'get' || $kind === 'remember') {
            $this->expect('remember() answers every key', $kind === 'get' || array_keys($answers) === $keys);
            foreach ($answers as $key => $value) {
                $this->judge($kind, $key, $value, $floors);
            }
        } else {
            $this->expect('an invalidation succeeds', $answers['done']);
            foreach ($keys === [TagCalls::SHARED_TAG] ? self::KEYS : $keys as $key) {
                $this->floors[$kind][$key] = max($this->floors[$kind][$key] ?? 0, $began);
            }
            $this->count("$kind during a remember", in_array('remember', array_column($this->calls, 0), true));
        }
    }

    private function judge(string $kind, string $key, string $value, array $floors): void
    {
        [$owner, $bornAt] = $this->origins[$value] ?? [null, 0];
        $this->expect(Promise::Genuine->value, $owner === $key);
        foreach ($floors as $invalidation => $floor) {
            $isOlder = $bornAt < ($floor[$key] ?? 0);
            $mayBeOlder = $invalidation === 'expireTags' && $kind === 'remember';
            $this->count('stale answers', $isOlder && $mayBeOlder);
            $this->count("hits after $invalidation", $kind === 'get' && isset($floor[$key]));
            $this->expect("$invalidation() is not undone", !$isOlder || $mayBeOlder);
        }
    }

    private function expect(string $promise, bool $kept): void
    {
        if (!$kept) {
            $this->broken[$promise] ??= $this->now / 1e6;
        }
    }
}
