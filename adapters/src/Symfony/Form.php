<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

/**
 * Marks a stored value that the adapters of release 1.1 would misread. They lack this enum, and PHP cannot
 * unserialize a case of an unknown enum, so to them the value is a miss. Its name is part of the stored format.
 *
 * @internal
 */
enum Form
{
    case Plain;
    case Marshalled;
}
