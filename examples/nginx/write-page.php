<?php

/** Stores a file as the page for a URI, which is given as nginx's $uri has it: decoded, and with no query. */

declare(strict_types=1);

if ($argc !== 4 || !is_file($argv[2]) || !is_numeric($argv[3])) {
    fwrite(STDERR, "Usage: php write-page.php URI FILE SECONDS\n");
    exit(2);
}
[, $uri, $file, $seconds] = $argv;
$db = require __DIR__ . '/connect.php';

if (!$db->set(memcachedb::nginx_key($uri), file_get_contents($file), 0, (int) $seconds)) {
    fwrite(STDERR, "$uri was not stored: {$db->lastError()}\n");
    exit(1);
}
