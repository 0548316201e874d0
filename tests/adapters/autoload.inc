<?php

declare(strict_types=1);

// Loads the adapters from the checkout, and the interfaces that they implement from Debian's packages.

require_once __DIR__ . '/../support/bootstrap.inc';

require_once 'Psr/Cache/autoload.php';
require_once 'Psr/SimpleCache/autoload.php';
require_once 'Symfony/Component/Cache/autoload.php';

spl_autoload_register(static function (string $class): void {
    $prefix = 'McProxy\\Adapter\\';
    $file = __DIR__ . '/../../adapters/src/' . strtr(substr($class, strlen($prefix)), '\\', '/') . '.php';
    if (str_starts_with($class, $prefix) && is_file($file)) {
        require $file;
    }
});

// What Symfony 6 takes from Composer, and Debian's autoloaders leave out.
spl_autoload_register(static function (string $class): void {
    $files = [
        "\xA9" => 'Symfony/Component/Cache/Traits/ValueWrapper.php',
        'Composer\InstalledVersions' => 'Composer/InstalledVersions.php',
    ];
    if (isset($files[$class]) && $file = stream_resolve_include_path($files[$class])) {
        require $file;
    }
});
