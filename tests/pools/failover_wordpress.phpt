--TEST--
Pools: with one of two servers dead, an object cache like WordPress's queries for its keys once
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached};

require __DIR__ . '/../support/bootstrap.inc';

ErrorLog::capture();
// The ports decide each server's share of the keys. With a large share, 20 attempts may all lead to the dead one.
ini_set('memcache.max_failover_attempts', '200');
$servers = [Memcached::start(), Memcached::start()];

/** Calls as the wp-memcached drop-in does: every key of a page has a number in it that is itself cached. */
function page(array $servers): string
{
    $queries = $failures = 0;
    $mc = new Memcache();
    foreach ($servers as $server) {
        $mc->addServer($server->host, $server->port, true, 1, 30, 15, true, function () use (&$failures): void {
            $failures++;
        });
        $mc->setCompressThreshold(20000, 0.2);
    }
    $generation = $mc->get('posts:last_changed', $flags);
    if ($generation === false) {
        $mc->set('posts:last_changed', $generation = hrtime(true), false, 0);
    }
    $keys = array_map(fn (int $id) => "posts:$id:$generation", range(1, 100));
    foreach (array_diff($keys, array_keys($mc->get($keys))) as $key) {
        $queries++;
        $mc->add($key, ['title' => $key], false, 0);
    }
    return "$queries queries, $failures failures\n";
}

echo page($servers), page($servers);
$servers[$servers[0]->client()->get('posts:last_changed') ? 0 : 1]->stop();
echo page($servers), page($servers), page($servers);
?>
--EXPECT--
100 queries, 0 failures
0 queries, 0 failures
100 queries, 1 failures
0 queries, 1 failures
0 queries, 1 failures
