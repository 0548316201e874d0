--TEST--
Cache: once a counter has a shadow, the step that promotes it sends nothing between its read and its cas
--INI--
mcproxy.timeout=30
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
// A 32-bit PHP counts by cas alone.
McProxy\Tests\Skip::unless('64-bit integers');
?>
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\{Fault, FaultyServer, Memcached, Shadow};

use function McProxy\Tests\show;

require __DIR__ . '/helpers.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
$cache = new Cache();

// The first promotion makes the shadow, which the set leaves behind.
foreach ([10, 20] as $start) {
    $cache->set('n', $start);
    $server->on('/^cas /', Fault::reply("EXISTS\r\n"), times: 2);
    $before = Cache::stats()['request']['round_trips'];
    $count = $cache->increment('n');
    $trips = Cache::stats()['request']['round_trips'] - $before;
    show('count, next count, steps by incr', $count, $cache->increment('n'), (new Shadow('n'))->steps($real));
}
show('round trips for three attempts', $trips);
?>
--EXPECT--
count, next count, steps by incr: 11 12 1
count, next count, steps by incr: 21 22 2
round trips for three attempts: 6
