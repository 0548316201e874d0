<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** For --SKIPIF-- sections. scripts/test accepts no other skip, and on Debian's PHP only for lack of git history. */
final class Skip
{
    /** @param string ...$parts 'fpm', 'last release', or extensions: 'memcache', 'opcache', 'pcntl', 'zlib' */
    public static function unless(string ...$parts): void
    {
        foreach ($parts as $part) {
            if ($part === 'fpm' ? Fpm::binary() === null : !Php::has($part)) {
                exit("skip this PHP lacks $part");
            }
        }
    }
}
