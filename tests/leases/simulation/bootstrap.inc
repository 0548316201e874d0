<?php

declare(strict_types=1);

namespace McProxy\Tests\Simulation;

require_once __DIR__ . '/../../support/bootstrap.inc';

foreach (['Calls', 'Flaws', 'Stage', 'Weather', 'Records', 'Books', 'Scheduler', 'Invalidations'] as $part) {
    require_once __DIR__ . "/$part.inc";
}

// The books are full of cycles, which a leak check would report.
register_shutdown_function(gc_collect_cycles(...));
