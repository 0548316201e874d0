<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

/** The request in which a workload meets a trouble. */
final class Visit
{
    /**
     * @param int $healthyCalls how many of its calls come before the trouble
     * @param float $at when it makes the others, in seconds from the trouble's end
     */
    public function __construct(
        public readonly Workload|Visitor $workload,
        public readonly int $healthyCalls,
        public readonly float $at,
    ) {
    }
}
