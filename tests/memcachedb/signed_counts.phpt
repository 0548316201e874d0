--TEST--
memcachedb: a count never passes PHP_INT_MAX, where the server's would turn negative
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
// The server's counts have 64 bits.
McProxy\Tests\Skip::unless('64-bit integers');
?>
--FILE--
<?php
use McProxy\Tests\{MemcacheDbServer, Workers};

use function McProxy\Tests\{openDb, show};

require __DIR__ . '/helpers.inc';

$server = MemcacheDbServer::start();
$db = openDb($server);

$db->set('n', PHP_INT_MAX);
echo 'the server by itself: ', trim($server->client()->request("incr n 1\r\n")), "\n";

foreach ([[PHP_INT_MAX, 1], [1, PHP_INT_MAX], [PHP_INT_MAX - 1, 1], [PHP_INT_MAX, 0], [0, PHP_INT_MAX]] as [$count, $step]) {
    $db->set('n', $count);
    show("$count + $step", $db->increment('n', $step), $db->lastError(), $db->get('n'));
}
show('down by PHP_INT_MIN', $db->increment('n', PHP_INT_MIN), $db->get('n'));

$db->set('n', PHP_INT_MAX - 3);
$counts = (new Workers(8))->run(
    '$db = new memcachedb(); $db->addServer("127.0.0.1", $port); return $db->increment("n");',
    ['port' => $server->port],
);
show('8 race for the last 3', count(array_filter($counts)), $db->get('n'));
?>
--EXPECT--
the server by itself: -9223372036854775808
9223372036854775807 + 1: false "The count of \"n\" would pass PHP_INT_MAX" 9223372036854775807
1 + 9223372036854775807: false "The count of \"n\" would pass PHP_INT_MAX" 1
9223372036854775806 + 1: 9223372036854775807 null 9223372036854775807
9223372036854775807 + 0: 9223372036854775807 null 9223372036854775807
0 + 9223372036854775807: 9223372036854775807 null 9223372036854775807
down by PHP_INT_MIN: 0 0
8 race for the last 3: 3 9223372036854775807
