--TEST--
memcachedb: on a pool, a value shares its server with its record and its lock
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached};

use function McProxy\Tests\{openDb, waitFor};

require __DIR__ . '/helpers.inc';

ErrorLog::capture();
ini_set('memcache.prefix_static_key', 'site:');
$servers = [Memcached::start(), Memcached::start()];
$db = openDb($servers[1], openDb($servers[0]));
$values = fn (string $stem) => array_fill_keys(array_map(fn (int $n) => "$stem$n", range(1, 100)), 'v');
$stored = fn () => [...$servers[0]->client()->keys(), ...$servers[1]->client()->keys()];

$db->set($values('brief'), null, 0, 1);
echo count(preg_grep('/^site:/', $stored(), PREG_GREP_INVERT)), " keys lack the prefix\n";
waitFor('the sweep', fn () => $db->clear() && count($stored()) === 1);
echo implode($stored()), "\n";

$keys = array_keys($values('kept'));
$db->set($values('kept'));
$servers[1]->stop();
$safe = array_filter($keys, fn (string $key) => $db->findServer($key) === $servers[0]->address());
var_dump(count($safe) > 0, array_filter($keys, $db->get(...)) === $safe, array_filter($keys, $db->delete(...)) === $safe);
?>
--EXPECT--
0 keys lack the prefix
site:db_last_timeid
bool(true)
bool(true)
bool(true)
