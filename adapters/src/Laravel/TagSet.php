<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

/** Laravel's tags, which put each tag's current id in the key. Unlike Cache's own, they cover add() and counters. */
final class TagSet extends \Illuminate\Cache\TagSet
{
    public function __construct(private readonly Store|FailoverStore $ids, array $names)
    {
        parent::__construct($ids, $names);
    }

    /** Callers that find no id agree on one. With an id each, they would each build under a key of their own. */
    public function tagId(mixed $name): string
    {
        $key = $this->tagKey($name);

        return (string) ($this->ids->get($key) ?? $this->ids->agree($key, bin2hex(random_bytes(12))));
    }
}
