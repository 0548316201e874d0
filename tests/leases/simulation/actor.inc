<?php

declare(strict_types=1);

namespace McProxy\Tests\Simulation;

use function McProxy\Tests\{checkpoint, report};

require __DIR__ . '/bootstrap.inc';

/** A builder for a list of keys. The scheduler says what it reads, how long that takes and how it ends. */
function build(array $keys): array
{
    [$values, $microseconds, $ending] = checkpoint(['build', $keys]);
    usleep($microseconds);
    return match ($ending) {
        Ending::Returns => $values,
        Ending::Throws => throw new \DomainException(),
        Ending::Exits => exit(0),
        Ending::Overflows => array_map(static fn ($value) => $value . random_bytes(2 * Stage::ITEM_LIMIT), $values),
    };
}

// The first sleep is where puppet.c forks, so every life of an actor begins here.
usleep(0);

while (true) {
    [$class, $kind, $keys, $options] = checkpoint(['ready', null]);
    try {
        $answers = (new $class(build(...)))->$kind($keys, ...$options);
    } catch (\DomainException) {
        $answers = [];
    }
    report(['returned', $answers ?? []]);
    usleep(0);
}
