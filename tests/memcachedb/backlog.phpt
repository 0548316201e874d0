--TEST--
memcachedb: clear() reads in batches, prints progress, and stops at its budget
--FILE--
<?php
use McProxy\Tests\MemcacheDbServer;

use function McProxy\Tests\{describe, listKeys, openDb, plantDated};

require __DIR__ . '/helpers.inc';

$server = MemcacheDbServer::start();
$db = openDb($server);

$report = $db->clear();
echo 'An empty day: ', round(($report['end'] - $report['start']) / 3600), ' hours, ', describe($report), "\n";
var_dump(count($server->requests()) < 500);

$now = time();
plantDated($server, $now - 5, ...array_map(fn (int $n) => "k$n", range(1, 501)));
echo 'More than a batch in a second: ', describe($db->clear()), "\n";

echo "-- A budget that is spent at once still allows one step\n";
$server->client()->set('db_last_timeid', (string) ($now - 1000), 768);
plantDated($server, $now - 950, 'a', 'b');
plantDated($server, $now - 900, 'c');
$db->clear_budget = 1e-9;
do {
    $report = $db->clear(0, $now);
    echo describe($report), ', up to ', $report['end'] - $now, ', checkpoint ', $db->get('db_last_timeid') - $now, "\n";
} while (!$report['complete'] && $db->lastError() === null);
echo listKeys($server), "\n";

echo "-- Progress\n";
$db->clear_budget = 0;
plantDated($server, $now - 5, 'due', 'live');
$db->set('live', 1);
$db->debug = true;
ob_start(fn (string $output) => preg_replace_callback('/\d{10}/', fn (array $time) => $time[0] - $now, $output));
$db->clear($now - 10, $now);
ob_end_flush();

foreach ([[-1, 0], [NAN, 0], [0, 'soon']] as [$db->clear_budget, $start]) {
    try {
        $db->clear($start);
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
?>
--EXPECT--
An empty day: 24 hours, deleted 0, kept 0, complete
bool(true)
More than a batch in a second: deleted 501, kept 0, complete
-- A budget that is spent at once still allows one step
deleted 1, kept 0, incomplete, up to -951, checkpoint -951
deleted 1, kept 0, incomplete, up to -951, checkpoint -951
deleted 1, kept 0, incomplete, up to -901, checkpoint -901
deleted 0, kept 0, incomplete, up to -702, checkpoint -702
deleted 0, kept 0, incomplete, up to -503, checkpoint -503
deleted 0, kept 0, incomplete, up to -304, checkpoint -304
deleted 0, kept 0, incomplete, up to -105, checkpoint -105
deleted 0, kept 0, complete, up to 0, checkpoint 0
db_last_timeid
-- Progress
clear -10 to 0
second -5: 2 entries
  deleted due
  kept live
memcachedb::$clear_budget must be greater than or equal to 0
memcachedb::$clear_budget must be greater than or equal to 0
memcachedb::clear(): Argument #1 ($start) must be of type int, string given
