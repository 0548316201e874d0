<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

use McProxy\Build;
use McProxy\Cache;

/**
 * Keeps Records in a McProxy\Cache, and has each failure logged.
 *
 * An item takes 1000 tags, and Symfony sets no limit. Each further 1000 go on an empty item, a witness, and the value
 * is a miss once any of its witnesses is.
 *
 * @internal
 */
final class Storage
{
    private const MOST_TAGS = 1000;
    /** Seconds for which it is known that an unreadable value has been deleted. */
    private const REMOVAL_TTL = 5;

    public function __construct(
        private readonly Cache $cache,
        private readonly Codec $codec,
        private readonly Log $log,
        private readonly int $stale
    ) {
    }

    /**
     * @param list<string> $names
     * @return array<string|int, Record> The hits, by name.
     */
    public function read(array $names): array
    {
        $records = [];
        foreach ($this->log->checked($this->cache->getMulti($names)) as $name => $stored) {
            $records[$name] = $this->open((string) $name, $stored);
        }
        return array_filter($records);
    }

    /**
     * Records with the same TTL and tags go out as one batch.
     *
     * @param array<string|int, Record> $records By name.
     * @param list<string> $shared Tags for all of them.
     */
    public function write(array $records, array $shared): bool
    {
        $isStored = true;
        $batches = [];
        foreach ($records as $name => $record) {
            [$stored, $ttl, $tags] = $this->prepare((string) $name, $record, $shared);
            if ($stored === null) {
                $isStored = false;
                continue;
            }
            $terms = serialize([$ttl, $tags]);
            $batches[$terms] ??= [[], $ttl, $tags];
            $batches[$terms][0][$name] = $stored;
        }
        foreach ($batches as $batch) {
            $isStored = $this->send(...$batch) && $isStored;
        }
        return $isStored;
    }

    /**
     * @param list<string> $shared Tags that are known before the build.
     * @param \Closure(): array{Record, bool} $make Gives the value, and whether to store it.
     * @param bool $isEarly Whether to rebuild a fresh value, unless another process is doing so.
     */
    public function remember(string $name, array $shared, \Closure $make, bool $isEarly): Record
    {
        [$record, $stored] = $this->attempt($name, $shared, $make, $isEarly);
        if ($record === null) {
            // Only one of the callers that found it may delete it, or the others would void the build that follows.
            $removal = '{{removal}}' . Codec::id($stored) . $name;
            $this->cache->remember($removal, self::REMOVAL_TTL, fn (): bool => $this->cache->delete($name), stale: 0);
            [$record] = $this->attempt($name, $shared, $make, $isEarly);
        }
        // It is unreadable again if a node with another marshaller was quicker.
        return $record ?? $make()[0];
    }

    /** @param array<string> $names */
    public function delete(array $names): bool
    {
        return $this->log->checked($this->cache->deleteMulti($names));
    }

    /** @param list<string> $tags */
    public function invalidate(array $tags): bool
    {
        $isDone = true;
        foreach (array_chunk($tags, self::MOST_TAGS) as $some) {
            $isDone = $this->log->checked($this->cache->deleteTags($some)) && $isDone;
        }
        return $isDone;
    }

    public function clear(): bool
    {
        return $this->log->checked($this->cache->clear());
    }

    /**
     * @param list<string> $shared
     * @return array{Record|null, mixed} The value unless it is unreadable, and what was found.
     */
    private function attempt(string $name, array $shared, \Closure $make, bool $isEarly): array
    {
        $own = $found = null;
        $builder = function (Build $build) use ($name, $shared, $make, &$own): ?array {
            [$own, $save] = $make();
            [$stored, $ttl, $tags] = $save ? $this->prepare($name, $own, $shared) : [null, null, []];
            $build->ttl($ttl);
            $build->tag(...$tags);
            if ($stored === null) {
                $build->skip();
            }
            return $stored;
        };
        try {
            $early = $isEarly ? INF : 0.0;
            $found = $this->cache->remember($name, null, $builder, stale: $this->stale, early: $early, tags: $shared);
        } catch (\Exception $error) {
            // Once the callback has returned, only serializing its result is left to throw.
            $this->codec->refused($name, ($own ?? throw $error)->value, $error);
        }
        $this->log->checked(null);
        return [$own ?? $this->open($name, $found), $found];
    }

    /**
     * Encodes a record, and stores its witnesses.
     *
     * @param list<string> $shared
     * @return array{list<mixed>|null, int|null, list<string>} What to store, if it can be, with its TTL and tags.
     */
    private function prepare(string $name, Record $record, array $shared): array
    {
        $ttl = $record->ttl();
        $groups = array_chunk([...$shared, ...$record->tags()], self::MOST_TAGS);
        $tags = array_shift($groups) ?? [];
        $stored = $this->codec->encode($name, $record, count($groups));

        foreach (Codec::witnesses($stored ?? []) as $i => $witness) {
            // It outlasts the value, which is stored a moment later.
            $life = $ttl === null ? null : $ttl + $this->stale + 1;
            if (!$this->log->checked($this->cache->set($witness, true, $life, $groups[$i]))) {
                return [null, $ttl, $tags];
            }
        }
        return [$stored, $ttl, $tags];
    }

    private function open(string $name, mixed $stored): ?Record
    {
        $record = $this->codec->decode($name, $stored);
        $witnesses = $record ? Codec::witnesses($stored) : [];
        if ($witnesses && count($this->log->checked($this->cache->getMulti($witnesses))) < count($witnesses)) {
            return null;
        }
        return $record;
    }

    /**
     * A value that cannot be serialized must not keep the rest of its batch from being stored.
     *
     * @param array<string|int, list<mixed>> $values By name.
     * @param list<string> $tags
     */
    private function send(array $values, ?int $ttl, array $tags): bool
    {
        try {
            $isStored = $this->cache->setMulti($values, $ttl, $tags);
        } catch (\Exception $error) {
            foreach ($values as $name => $stored) {
                if (count($values) > 1) {
                    $this->send([$name => $stored], $ttl, $tags);
                } else {
                    $this->codec->refused((string) $name, $stored[0], $error);
                }
            }
            return false;
        }
        return $this->log->checked($isStored);
    }
}
