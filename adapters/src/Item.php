<?php

declare(strict_types=1);

namespace McProxy\Adapter;

use Psr\Cache\CacheItemInterface;

/** An item of a Pool. */
final class Item implements CacheItemInterface
{
    private ?float $expiry = null;

    /** @internal Items come from Pool::getItem(). */
    public function __construct(private readonly string $key, private readonly bool $isHit, private mixed $value)
    {
    }

    public function getKey(): string
    {
        return $this->key;
    }

    public function get(): mixed
    {
        return $this->value;
    }

    public function isHit(): bool
    {
        return $this->isHit;
    }

    public function set(mixed $value): static
    {
        $this->value = $value;
        return $this;
    }

    public function expiresAt(mixed $expiration): static
    {
        if ($expiration !== null && !$expiration instanceof \DateTimeInterface) {
            $type = get_debug_type($expiration);
            throw new InvalidPoolArgument("\$expiration must be a DateTimeInterface or null, $type given");
        }
        $this->expiry = $expiration === null ? null : (float) $expiration->format('U.u');
        return $this;
    }

    public function expiresAfter(mixed $time): static
    {
        $seconds = Arguments::seconds($time, InvalidPoolArgument::class);
        $this->expiry = $seconds === null ? null : microtime(true) + $seconds;
        return $this;
    }

    /** @internal The Unix time at which it ends, if one was given. */
    public function expiry(): ?float
    {
        return $this->expiry;
    }
}
