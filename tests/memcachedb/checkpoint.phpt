--TEST--
memcachedb: the checkpoint moves only forward and over swept seconds, and no entry hides behind it
--FILE--
<?php
use McProxy\Tests\MemcacheDbServer;

use function McProxy\Tests\{describe, fileUnder, listKeys, openDb, plantOld};

require __DIR__ . '/helpers.inc';

$server = MemcacheDbServer::start();
$db = openDb($server);
$db->mini_clear_time = 2000;
$now = time();
$checkpoint = fn () => (int) $server->client()->get('db_last_timeid')->bytes - $now;
$moveTo = fn (int $offset) => $server->client()->set('db_last_timeid', (string) ($now + $offset), 768);

$moveTo(-1000);
plantOld($server, $now - 900, 'a');
plantOld($server, $now - 500, 'b');
echo 'Beyond it: ', describe($db->clear($now - 600, $now - 400)), ', at ', $checkpoint(), "\n";
echo 'Up to an end: ', describe($db->clear(0, $now - 800)), ', at ', $checkpoint(), "\n";
plantOld($server, $now - 9000, 'c');
echo 'Long before it: ', describe($db->clear($now - 9100, $now - 8900)), ', at ', $checkpoint(), "\n";
plantOld($server, $now - 810, 'd');
echo 'Just behind it: ', describe($db->clear(0, $now - 100)), ', at ', $checkpoint(), "\n";

$moveTo(5000);
plantOld($server, $now - 1500, 'e');
echo 'Left in the future: ', describe($db->clear(0, $now)), ', at ', $checkpoint(), "\n";

// Holes, a damaged entry and a damaged counter.
plantOld($server, $now - 50, 'f', 'g', 'h');
$server->client()->delete('db_' . ($now - 50) . '_1');
$server->client()->delete('f');
$server->client()->set('db_' . ($now - 50) . '_2', 'a:1:{', 1);
$server->client()->set('db_' . ($now - 40), 'text');
fileUnder($server, $now - 30, '', 'missing');
echo 'Damage: ', describe($db->clear()), '; left ', listKeys($server), "\n";

echo "-- The first write plants it, for a first sweep that comes later than mini_clear_time\n";
$server->client()->delete('db_last_timeid');
$db->set('k', 1, 0, 1000);
plantOld($server, $now - 1000, 'i');
$db->mini_clear_time = 10;
echo describe($db->clear()), "\n";
?>
--EXPECT--
Beyond it: deleted 1, kept 0, complete, at -1000
Up to an end: deleted 1, kept 0, complete, at -800
Long before it: deleted 1, kept 0, complete, at -800
Just behind it: deleted 1, kept 0, complete, at -100
Left in the future: deleted 1, kept 0, complete, at 0
Damage: deleted 1, kept 0, complete; left db_last_timeid g
-- The first write plants it, for a first sweep that comes later than mini_clear_time
deleted 1, kept 0, complete
