<?php

/** Deletes the pages that have expired. nginx serves a page until this has run. */

declare(strict_types=1);

$db = require __DIR__ . '/connect.php';

// The budget ends this run before cron starts the next, which goes on from there.
$db->clear_budget = 50;
$report = $db->clear();

if (!$report['complete'] && $db->lastError() !== null) {
    fwrite(STDERR, "The sweep stopped: {$db->lastError()}\n");
    exit(1);
}
echo "Deleted {$report['deleted']}, kept {$report['kept']}\n";
