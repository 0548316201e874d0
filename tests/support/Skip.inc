<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** For --SKIPIF-- sections. scripts/test accepts no other skip, and on Debian's PHP hardly any. */
final class Skip
{
    /** @param string ...$parts those named below, or extensions, such as 'pcntl' */
    public static function unless(string ...$parts): void
    {
        foreach ($parts as $part) {
            $isThere = match ($part) {
                '64-bit integers' => PHP_INT_SIZE === 8,
                'a mode without mcproxy' => Php::library('mcproxy') !== null,
                'fpm' => Fpm::binary() !== null,
                // FPM's workers know their pool by them. Valgrind shows a process another title than its siblings see.
                'titles' => !isUnderValgrind(),
                'the speed to keep a timetable' => !isUnderValgrind(),
                // Debian's Symfony is for Debian's PHP, on whose include path it lies.
                'symfony' => stream_resolve_include_path('Symfony/Bundle/FrameworkBundle/autoload.php') !== false,
                default => Php::has($part),
            };
            if (!$isThere) {
                exit("skip this PHP lacks $part");
            }
        }
    }
}
