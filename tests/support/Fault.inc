<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** What FaultyServer does with a request. Only those that say so let it reach the real server. */
final class Fault
{
    private function __construct(
        public readonly bool $applies = false,
        public readonly ?string $reply = null,
        public readonly float $delay = 0.0,
        public readonly ?int $dripSize = null,
        public readonly ?int $cutAt = null,
        public readonly bool $closes = false,
        public readonly bool $hangs = false,
        public readonly bool $refuses = false,
    ) {
    }

    /** Applies the request and answers it. */
    public static function none(): self
    {
        return new self(applies: true);
    }

    /** Closes every connection, and refuses new ones until heal(). */
    public static function refuse(): self
    {
        return new self(refuses: true);
    }

    public static function close(): self
    {
        return new self(closes: true);
    }

    /** Keeps the connection open, and never answers on it again. */
    public static function hang(): self
    {
        return new self(hangs: true);
    }

    public static function reply(string $bytes, bool $thenClose = false): self
    {
        return new self(reply: $bytes, closes: $thenClose);
    }

    /** Applies the request at once, and answers later. */
    public static function late(float $seconds): self
    {
        return new self(applies: true, delay: $seconds);
    }

    /** Applies the request, and answers a few bytes at a time. */
    public static function drip(float $interval, int $bytes = 1): self
    {
        return new self(applies: true, delay: $interval, dripSize: $bytes);
    }

    /** Applies the request and sends the start of the reply. A negative length counts from its end. */
    public static function cut(int $length = -8, bool $thenHang = false): self
    {
        return new self(applies: true, cutAt: $length, closes: !$thenHang, hangs: $thenHang);
    }

    /** Applies the request, and loses the reply. */
    public static function dropReply(bool $thenHang = false): self
    {
        return self::cut(0, $thenHang);
    }
}
