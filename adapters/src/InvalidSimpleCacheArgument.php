<?php

declare(strict_types=1);

namespace McProxy\Adapter;

use Psr\SimpleCache\InvalidArgumentException;

final class InvalidSimpleCacheArgument extends \InvalidArgumentException implements InvalidArgumentException
{
}
