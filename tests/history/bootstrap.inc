<?php

declare(strict_types=1);

namespace McProxy\Tests\History;

require_once __DIR__ . '/../support/bootstrap.inc';

// The workers run site/, which writes a record/. The model/ judges that, and the stage/ sets all of it up.
spl_autoload_register(static function (string $class): void {
    if (str_starts_with($class, __NAMESPACE__ . '\\')) {
        foreach (glob(__DIR__ . '/*/' . substr($class, strlen(__NAMESPACE__) + 1) . '.inc') as $file) {
            require $file;
        }
    }
});

function chance(float $probability): bool
{
    return mt_rand() / (mt_getrandmax() + 1) < $probability;
}

function oneOf(array $choices): mixed
{
    return $choices[array_rand($choices)];
}

function someOf(array $choices, int $count): array
{
    shuffle($choices);
    return array_slice($choices, 0, $count);
}
