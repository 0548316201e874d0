--TEST--
Behind a twemproxy that has no timeout, one stalled server does not put the other out of use for remember()
--DESCRIPTION--
Without the host store, which would stand in for the server.
--INI--
mcproxy.local_size=0
--FILE--
<?php
use McProxy\Tests\{Memcached, Twemproxy};

use function McProxy\Tests\show;

require __DIR__ . '/faults.inc';

[$stalled, $healthy] = [Memcached::start(), Memcached::start()];
Twemproxy::before($stalled, $healthy)->use();
$keys = array_map(md5(...), range(1, 40));
array_map(fn (string $key) => MC::set($key, 'value'), $keys);
$keyOf = fn (Memcached $server) => current(array_filter($keys, $server->client()->get(...)));
[$lost, $kept] = [$keyOf($stalled), $keyOf($healthy)];

$stalled->pause();
ini_set('mcproxy.timeout', '0.1');
$remember = fn (string $key) => MC::remember($key, 60, fn () => 'built');

// Finding a probe key of the healthy server takes luck. From then on, each timeout is followed by a hit.
for ($round = $inARow = 0; $inARow < 4 && $round < 2000; $round++) {
    $remember($lost);
    $timedOut = str_ends_with(MC::lastError(), 'timed out');
    $inARow = $remember($kept) === 'value' ? $inARow + (int) $timedOut : 0;
    usleep(5000);
}
show('hits in a row', $inARow);
show('outages logged', count(preg_grep('/is unavailable/', $log->lines())));
?>
--EXPECT--
hits in a row: 4
outages logged: 1
