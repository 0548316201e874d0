<?php

declare(strict_types=1);

namespace McProxy\Adapter\Laravel;

/**
 * Leaves Laravel's flexible() at the point where it would build a missing key.
 *
 * @internal
 */
final class FlexibleMiss extends \Exception
{
}
