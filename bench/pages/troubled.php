<?php

/**
 * A page whose key has the trouble that the query names. It prints how long its cache call took, and then, unless
 * the builder threw, how long ago the answer's build began, or the trial did if that is later. Each build adds a byte
 * to the file "builds".
 */

declare(strict_types=1);

namespace McProxy\Bench;

use function McProxy\Tests\now;

require __DIR__ . '/../support/bootstrap.inc';
require __DIR__ . '/../support/clients.inc';

function countBuild(string $file): int
{
    $builds = fopen($file, 'a');
    flock($builds, LOCK_EX);
    fwrite($builds, '.');
    return fstat($builds)['size'] - 1;
}

$trouble = Trouble::all()[$_GET['trouble']];
foreach ($trouble->settings as $name => $value) {
    ini_set($name, $value);
}

$build = static function () use ($trouble): array {
    $value = ['began' => now(), 'bytes' => random_bytes($trouble->bytes)];
    if (!isset($_GET['warm'])) {
        $outcome = isset($_GET['sibling']) ? Outcome::Value : $trouble->outcome(countBuild($_GET['builds']));
        usleep((int) ($trouble->cost * 1e6));
        $outcome->happen();
    } elseif ($_GET['way'] === Way::Guard->value) {
        // The guard learns from every fill, and a quick one would mislead it.
        usleep((int) ($trouble->cost * 1e6));
    }
    return $value;
};

$start = now();
try {
    $key = isset($_GET['sibling']) ? Trouble::SIBLING : Trouble::KEY;
    $value = Way::from($_GET['way'])->fetch($key, $trouble, $build);
    // wrk may send the first request a moment early, and an answer with a minus sign would count as failed.
    printf('%f %f', now() - $start, max(now() - max($value['began'], (float) ($_GET['start'] ?? 0)), 0));
} catch (\DomainException $failure) {
    printf('%f', now() - $start);
    // Uncaught, as on most sites.
    throw $failure;
}
