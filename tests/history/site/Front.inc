<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** One of mcproxy's classes, behind the record's verbs. A call with several keys is a batch. */
interface Front
{
    /** Longer than any play, so that only writes end values. */
    public const TTL = 3600;

    /** @return array<string, mixed> by key, without the misses */
    public function get(Call $call): array;

    /**
     * @param \Closure(list<string>, ?\McProxy\Build): array<string, Value> $build
     * @return array<string, mixed>
     */
    public function remember(Call $call, \Closure $build): array;

    public function write(Call $call): bool;

    public function lastError(): ?string;
}
