<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** Reads keys, and builds them, in the ways that the features allow. */
final class Reader
{
    private bool $queriesFail;

    public function __construct(
        private Features $features,
        private Catalog $catalog,
        private Database $database,
        private Recorder $recorder,
    ) {
        $this->queriesFail = $features->has('staleIfError');
    }

    /** @param list<string> $keys of one class */
    public function read(array $keys): Call
    {
        $getShare = Catalog::kind($keys[0]) === 'session' ? 0.85 : 0.3;
        return chance($getShare)
            ? $this->recorder->get($this->catalog->classOf($keys[0]), $keys)
            : $this->remember($keys, $this->options($keys[0]));
    }

    public function remember(array $keys, array $options = []): Call
    {
        $class = $this->catalog->classOf($keys[0]);
        $tags = $class === 'Cache' && $this->features->hasTags() ? $this->catalog->tags($keys) : [];
        $late = $this->features->has('late tags') ? array_values(array_filter($tags, $this->isNamedLate(...))) : [];
        $call = new Call(Verb::Remember, $class, $keys, array_values(array_diff($tags, $late)), $options);
        return $this->recorder->remember($call, $late, $this->fill(...));
    }

    public function stopFailing(): void
    {
        $this->queriesFail = false;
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
