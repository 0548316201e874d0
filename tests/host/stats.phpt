--TEST--
stats() adds up the host's workers, and describes each server
--FILE--
<?php
use McProxy\Tests\{Memcached, Worker};

use function McProxy\Tests\{host, keyOn, show};

require __DIR__ . '/host.inc';

[$up, $down] = [Memcached::start(), Memcached::start()];
$up->use($down);
$keys = ['a' => keyOn($up), 'b' => keyOn($down)];
$down->stop();
$host = host();

foreach ([1, 2, 3] as $round) {
    $worker = new Worker($host);
    $worker->run('MC::set($a, "value"); MC::get($a); MC::remember($b, 600, fn () => "built");', $keys);
    $worker->close();
}
$observer = new Worker($host);
$stats = $observer->run('return MC::stats();');
$counts = array_intersect_key($stats['host'], array_flip(['hits', 'misses', 'leases_won', 'outage_hits']));
show('Host', $counts, array_sum($stats['worker']), array_keys($stats['host']) === array_keys($stats['request']));

[$good, $bad] = [$stats['servers'][$up->address()], $stats['servers'][$down->address()]];
show('Up', $good['state'], $good['outages'], $good['calls'], $good['errors'], $good['time'] > 0);
$size = strlen($up->client()->get($keys['a'])->bytes);
$length = strlen($keys['a']);
show('Bytes of keys and values', $good['bytes_sent'] - 3 * (2 * $length + $size), $good['bytes_received'] - 3 * $size);
show('Down', $bad['state'], $bad['outages'], $bad['calls'], $bad['errors'], $bad['bytes_received']);

$down->restart();
$bad = $observer->run('MC::get($b); return MC::stats();', $keys)['servers'][$down->address()];
show('Back', $bad['state'], $bad['outages']);

$alone = (new Worker(host(['mcproxy.local_size' => 0])))->run('MC::get($a); return MC::stats();', $keys);
show('Without a store', $alone['host'] === $alone['worker'], $alone['servers'][$up->address()]['calls']);
?>
--EXPECT--
Host: {"hits":5,"misses":1,"leases_won":1,"outage_hits":2} 0.0 true
Up: "up" 0 6 0 true
Bytes of keys and values: 0 0
Down: "down" 1 3 3 0
Back: "up" 1
Without a store: true 1
