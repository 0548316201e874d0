<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

require __DIR__ . '/bootstrap.inc';

[, $seed, $class, $side] = $argv;
echo json_encode((new Play(new Plan((int) $seed), $class, $side))->run(), JSON_THROW_ON_ERROR);
