<?php

declare(strict_types=1);

namespace McProxy\Tests\Twin;

require_once __DIR__ . '/../support/bootstrap.inc';

// PHP-FPM runs the workloads/ on a client from site/. The stage/ makes the trouble, and compares the two sides.
spl_autoload_register(static function (string $class): void {
    if (str_starts_with($class, __NAMESPACE__ . '\\')) {
        foreach (glob(__DIR__ . '/*/' . substr($class, strlen(__NAMESPACE__) + 1) . '.inc') as $file) {
            require $file;
        }
    }
});
