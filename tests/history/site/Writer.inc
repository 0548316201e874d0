<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** Changes rows and sessions, in the ways that the features allow. */
final class Writer
{
    /** A clear() excuses every lost write for a second, so a play has only so many. */
    private const CLEAR_SHARE = 0.1;
    /** The first of a batch. The rest keep its call running while these are used. */
    private const TOKENS_USED = 4;

    public function __construct(
        private Features $features,
        private Catalog $catalog,
        private Database $database,
        private Recorder $recorder,
    ) {
    }

    public function changeRow(int $row): void
    {
        $version = $this->database->update($row);
        $change = new Call(Verb::Change, options: ['row' => $row, 'version' => $version]);
        $this->recorder->journal->record($change, function (Call $change) use ($row, $version): void {
            $change->acknowledged = !in_array(false, array_column($this->invalidate($row), 'acknowledged'), true);
            if ($change->acknowledged) {
                $this->database->publish($row, $version);
            }
        });
    }

    public function changeSession(string $key): void
    {
        $class = $this->catalog->classOf($key);
        $keys = $this->features->has('batches') && chance(0.3) ? someOf($this->catalog->siblings($key), 3) : [$key];
        $tags = $this->hasTags($class) && chance(0.5) ? [Catalog::SESSION_TAG] : [];
        $dice = mt_rand(1, 20);
        match (true) {
            $dice <= 11 => $this->recorder->write(Verb::Set, $class, $keys, $tags),
            $dice <= 15 => $this->recorder->write(Verb::Add, $class, [$key]),
            $dice <= 19 || !$tags => $this->byKeys($class, $keys, $class !== 'Memcached' && chance(0.3)),
            default => $this->byTag(Catalog::SESSION_TAG, chance(0.3)),
        };
    }

    /** Uses up the tokens that there are, or else issues them all. So it undoes a batch as soon as that lands. */
    public function turnTokens(): void
    {
        $tokens = $this->catalog->tokens;
        $class = $this->catalog->classOf($tokens[0]);
        $found = array_keys($this->recorder->get($class, array_slice($tokens, 0, self::TOKENS_USED))->values);
        $this->recorder->write($found ? Verb::Delete : Verb::Set, $class, $found ?: $tokens);
    }

    /**
     * The safe orders: all levels by one tag, or each level after the one inside it. One call for several keys or tags
     * has no order, and nor has one clear() on several servers, so a level could be built again from an old inner one.
     *
     * @return list<Call>
     */
    private function invalidate(int $row): array
    {
        $expiresShare = oneOf([0.0, 0.5, 1.0]);
        if ($this->features->classes() === ['Cache'] && $this->features->hasTags() && chance(0.5)) {
            return $this->byTag(Catalog::rowTag($row), chance($expiresShare));
        }
        $calls = [];
        foreach ($this->catalog->dependents($row) as $level => $keys) {
            array_push($calls, ...$this->invalidateLevel($level, $keys, chance($expiresShare)));
        }
        return $calls;
    }

    /** @return list<Call> */
    private function invalidateLevel(string $level, array $keys, bool $expires): array
    {
        $class = $this->catalog->classOf($keys[0]);
        return match (true) {
            $class === 'Cache' && $this->features->has('clear') && chance(self::CLEAR_SHARE)
                => [$this->recorder->write(Verb::Clear, $class)],
            $this->hasTags($class) && chance(0.4) => $this->byTag($level, $expires),
            default => $this->byKeys($class, $keys, $expires),
        };
    }

    /** @return list<Call> */
    private function byKeys(string $class, array $keys, bool $expires): array
    {
        $write = fn (array $keys) => $this->recorder->write($expires ? Verb::Expire : Verb::Delete, $class, $keys);
        return array_map($write, !$expires && $this->features->has('batches') ? [$keys] : array_chunk($keys, 1));
    }

    /** @return list<Call> */
    private function byTag(string $tag, bool $expires): array
    {
        // Three tags are the fewest that travel together.
        $tags = $this->features->has('batches') && chance(0.3) ? ['unused:1', $tag, 'unused:2'] : [$tag];
        return [$this->recorder->write($expires ? Verb::ExpireTags : Verb::DeleteTags, 'Cache', tags: $tags)];
    }

    private function hasTags(string $class): bool
    {
        return $class === 'Cache' && $this->features->hasTags();
    }
}
