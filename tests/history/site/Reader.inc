<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** Reads keys, and builds them, in the ways that the features allow. */
final class Reader
{
    private const SLOW_SHARE = 0.06;
    /** Seconds. That is time enough for a waiter to ask for the result. */
    private const SLOW_QUERY = 0.04;
    private const SLOW_FILL = 0.005;

    private bool $queriesFail;
    private bool $queriesLag;

    public function __construct(
        private Features $features,
        private Catalog $catalog,
        private Database $database,
        private Recorder $recorder,
        private Writer $writer,
    ) {
        $this->queriesFail = $features->has('staleIfError');
        $this->queriesLag = !$features->has('no slow builds');
    }

    /** @param list<string> $keys of one class */
    public function read(array $keys): Call
    {
        $getShare = Catalog::kind($keys[0]) === 'session' ? 0.85 : 0.3;
        return chance($getShare) || $this->catalog->classOf($keys[0]) === 'Memcached'
            ? $this->get($keys)
            : $this->remember($keys, $this->options($keys[0]));
    }

    public function remember(array $keys, array $options = []): Call
    {
        $class = $this->catalog->classOf($keys[0]);
        $tags = $class === 'Cache' && $this->features->hasTags() ? $this->catalog->tags($keys) : [];
        $late = $this->features->has('late tags') ? array_values(array_filter($tags, $this->isNamedLate(...))) : [];
        $call = new Call(Verb::Remember, $class, $keys, array_values(array_diff($tags, $late)), $options);
        if (!$this->queriesLag || !chance(self::SLOW_SHARE)) {
            return $this->recorder->remember($call, $late, $this->fill(...));
        }
        // No earlier value lists this tag, so nothing can have taken its generation down before the build.
        $draft = $tags && $this->features->has('late tags') ? ['draft:' . mt_rand()] : [];
        return $this->recorder->remember($call, [...$late, ...$draft], function (Value $value) use ($draft): void {
            $this->fill($value);
            $this->lag($value->key, $draft);
        });
    }

    public function recover(): void
    {
        $this->queriesFail = $this->queriesLag = false;
    }

    /** Under a guard, a site fills the sessions that it misses as a program does that has only get and set. */
    private function get(array $keys): Call
    {
        $read = $this->recorder->get($class = $this->catalog->classOf($keys[0]), $keys);
        $missed = array_values(array_diff($keys, array_keys($read->values)));
        if ($missed && $this->features->has('a guard') && Catalog::kind($keys[0]) === 'session') {
            $this->recorder->wait(self::SLOW_FILL);
            $this->recorder->write(Verb::Set, $class, $missed);
        }
        return $read;
    }

    private function options(string $key): array
    {
        $mayDefer = $this->features->has('defer') && $this->catalog->classOf($key) === 'Cache';
        return (chance(0.2) ? ['stale' => 0] : []) + array_filter([
            'defer' => $mayDefer && chance(0.6),
            'staleIfError' => $this->features->has('staleIfError') && chance(0.7),
        ]);
    }

    private function isNamedLate(): bool
    {
        return !$this->features->has('early tags') || chance(0.5);
    }

    private function fill(Value $value): void
    {
        if ($this->features->has('nesting') && $this->catalog->parts($value->key)) {
            array_map(fn (array $keys) => $this->takeParts($value, $keys), $this->partsInCalls($value->key));
        } else {
            $this->query($value, $value->key);
        }
        if (chance(0.3)) {
            $this->recorder->wait();
        }
        if ($this->queriesFail && chance(0.1)) {
            throw new QueryFailed();
        }
    }

    /**
     * The other workers soon all wait for a slow build, so it makes the invalidation that falls in its middle itself.
     *
     * @param list<string> $draft the tag that only this build is going to name, if it has one
     */
    private function lag(string $key, array $draft): void
    {
        $this->recorder->wait(self::SLOW_QUERY);
        match (true) {
            $draft && chance(0.6)
                => $this->recorder->write(Verb::DeleteTags, 'Cache', tags: chance(0.4) ? $draft : ['unused:1']),
            Catalog::kind($key) !== 'session' && chance(0.8)
                => $this->writer->changeRow(oneOf($this->catalog->rows($key))),
            default => null,
        };
        // A long rest lets later callers meet the void claim. After a short one, its waiters find no newer value.
        $this->recorder->wait(chance(0.3) ? self::SLOW_QUERY : null);
    }

    /** @return list<list<string>> */
    private function partsInCalls(string $key): array
    {
        $isBatched = $this->features->has('batches') && chance(0.6);
        $calls = [];
        foreach ($this->catalog->parts($key) as $part) {
            $calls[$isBatched ? Catalog::kind($part) : $part][] = $part;
        }
        return array_values($calls);
    }

    private function takeParts(Value $value, array $keys): void
    {
        $read = $this->read($keys);
        $value->sources[] = $read->id;
        foreach ($keys as $key) {
            isset($read->values[$key]) ? $value->takeIn($read->values[$key]->rows) : $this->query($value, $key);
        }
    }

    private function query(Value $value, string $key): void
    {
        $rows = $this->catalog->rows($key);
        $value->takeIn(array_combine($rows, array_map($this->database->version(...), $rows)));
    }
}
