<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

require __DIR__ . '/bootstrap.inc';

[, $seeds, $classes, $jobs] = $argv;
$classes = $classes === 'all' ? TwinRun::classes() : explode(',', $classes);
if ($unknown = array_diff($classes, TwinRun::classes())) {
    fwrite(STDERR, 'No such class: ' . implode(', ', $unknown) . "\n");
    exit(2);
}

$score = (new TwinRun((int) $jobs))->play(TwinRun::seeds($seeds), $classes);
echo $score->traces(), $score->tables(), "\nOurs is worse in: ", implode(', ', $score->worse()) ?: 'nothing', "\n";
exit($score->worse() ? 1 : 0);
