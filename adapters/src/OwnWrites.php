<?php

declare(strict_types=1);

namespace McProxy\Adapter;

use Closure;

/**
 * Tells whether a callback has written the key that it is building. Such a write voids the build's lease, yet in the
 * frameworks what the callback returns has the last word.
 *
 * @internal
 */
final class OwnWrites
{
    /** @var array<string|int, int> For each name whose callback is running, how often it has been written. */
    private array $counts = [];

    /** @return array{mixed, bool} What the callback returns, and whether the name was written meanwhile. */
    public function during(string $name, Closure $callback): array
    {
        $isOutermost = !isset($this->counts[$name]);
        $before = $this->counts[$name] ??= 0;
        try {
            return [$callback(), ($this->counts[$name] ?? 0) > $before];
        } finally {
            if ($isOutermost) {
                unset($this->counts[$name]);
            }
        }
    }

    public function note(string $name): void
    {
        if (isset($this->counts[$name])) {
            $this->counts[$name]++;
        }
    }
}
