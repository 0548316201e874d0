<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

/** The documented guarantees. It knows only what callers can see, and nothing of how mcproxy keeps them. */
final class Model
{
    /** A call is blamed for the first that it breaks. */
    private const PROPERTIES = [
        Available::class,
        Current::class,
        Nested::class,
        Durable::class,
        Once::class,
        Counted::class,
        Exclusive::class,
        Immediate::class,
        Settles::class,
    ];

    /** The times are the settings of the same names, in seconds. */
    public function __construct(
        private float $localTtl = 0.0,
        private float $prefetch = 0.0,
        private float $outageTtl = 0.0,
    ) {
    }

    /** @return list<Violation> the earliest first */
    public function check(History $history): array
    {
        $allowances = new Allowances($history, $this->localTtl, $this->prefetch, $this->outageTtl);
        $properties = array_map(static fn (string $class) => new $class($history, $allowances), self::PROPERTIES);
        // The others follow each value to its origin, so they need all to have one.
        return self::violations($history, [new Genuine($history, $allowances)])
            ?: self::violations($history, $properties);
    }

    /** @param list<Property> $properties */
    private static function violations(History $history, array $properties): array
    {
        $violations = [];
        foreach ($history->calls as $call) {
            foreach ($properties as $property) {
                if (($violation = $property->check($call)) !== null) {
                    $violations[] = $violation;
                    break;
                }
            }
        }
        return $violations;
    }
}
