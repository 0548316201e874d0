--TEST--
A lock lasts its TTL, however soon the server's clock ticks and however far ahead another node's is
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\{now, show, sleepUntil, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();
$cache = new McProxy\Cache();

// Each item has 10 s to live, and times that are 15 s behind this node's clock.
$client->plant('mc', 'held', timeout: 5, age: 15);
$cache->add('cache', 'held', 10);
$bytes = $client->get('mcp1:=:=cache')->bytes;
[1 => $lifeEnd, 2 => $life, 3 => $freshEnd] = unpack('e3', $bytes, 3);
$client->set('mcp1:=:=cache', substr_replace($bytes, pack('e3', $lifeEnd - 15, $life, $freshEnd - 15), 3, 24), 0, 10);
show('a clock that is ahead', MC::add('mc', 'taken'), $cache->add('cache', 'taken'));
$cache->clear();
show('after clear', $cache->add('cache', 'taken'));

$started = $client->stats()['time'];
waitFor('a tick', fn () => $client->stats()['time'] !== $started);
sleepUntil(now() + 0.6);
$take = fn () => [$cache->lock('a', 1)->acquire(), $cache->add('b', 1, 1), MC::add('c', 1, false, 1)];
$start = now();
show('taken', $take());
sleepUntil($start + 0.55);
$again = $take();
show('taken again within the second', now() < $start + 1 && in_array(true, $again, true));
?>
--EXPECT--
a clock that is ahead: false false
after clear: true
taken: [true,true,true]
taken again within the second: false
