<?php

declare(strict_types=1);

namespace McProxy\Adapter;

use Psr\Cache\InvalidArgumentException;

final class InvalidPoolArgument extends \InvalidArgumentException implements InvalidArgumentException
{
}
