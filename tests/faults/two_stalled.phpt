--TEST--
Two stalled servers in one multi-get are reported, and cost only their own keys
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\{keyOn, showCall, withTimeout};

require __DIR__ . '/faults.inc';

$servers = [Memcached::start(), Memcached::start(), Memcached::start()];
$servers[0]->use($servers[1], $servers[2]);
$keys = array_map(fn ($server) => keyOn($server), $servers);
foreach ($keys as $number => $key) {
    MC::set($key, "on server $number");
}

$servers[0]->pause();
$servers[1]->pause();
showCall('stalled', array_values(withTimeout(0.5, fn () => MC::getMulti($keys))));
echo count($log->lines()), " outages logged\n";

$servers[0]->resume();
$servers[1]->resume();
showCall('another key', MC::get(keyOn($servers[1], 'missing')));
showCall('resumed', array_values(MC::getMulti($keys)));
?>
--EXPECT--
stalled: ["on server 2"] - timed out
2 outages logged
another key: false
resumed: ["on server 0","on server 1","on server 2"]
