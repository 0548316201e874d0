<?php

declare(strict_types=1);

namespace McProxy\Adapter\Symfony;

/**
 * Whether a stored value went through the pool's marshaller. Stored items name this enum and its cases, and PHP cannot
 * unserialize them without it.
 *
 * @internal
 */
enum Form
{
    case Plain;
    case Marshalled;
}
