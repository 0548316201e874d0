<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

require __DIR__ . '/bootstrap.inc';

[, $seed, $class, $side] = $argv;
$play = isset(SessionPlan::HANDLERS[$class])
    ? new SessionPlay(new SessionPlan((int) $seed), SessionPlan::HANDLERS[$class], $side)
    : new Play(new Plan((int) $seed), $class, $side);
echo json_encode($play->run(), JSON_THROW_ON_ERROR);
