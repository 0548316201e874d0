--TEST--
A getMulti of 100000 keys takes round trips and memory in proportion to one of 10000
--FILE--
<?php
use McProxy\Tests\{Memcached, Worker};

use function McProxy\Tests\showCall;

require __DIR__ . '/faults.inc';

$server = Memcached::start()->use();
$envelope = fn (string $key) => serialize(['_dc_cache' => $key, '_dc_life_end' => time() + 7200, '_dc_cache_time' => 7200]);
$requests = '';
for ($number = 0; $number < 100000; $number += 10) {
    $requests .= sprintf("set key$number 1 0 %d noreply\r\n%s\r\n", strlen($bytes = $envelope("key$number")), $bytes);
}
$server->client()->request("{$requests}version\r\n");

// Each size has a process of its own, since the peak cannot be reset before PHP 8.2.
$measure = <<<'PHP'
    $keys = array_map(fn (int $number) => "key$number", range(0, $count - 1));
    $before = memory_get_usage();
    $values = MC::getMulti($keys);
    $peak = max(memory_get_peak_usage(), memory_get_usage()) - $before;
    return [count($values), array_keys($values) === array_values($values), MC::stats()['request']['round_trips'], $peak];
    PHP;
foreach ([10000, 100000] as $count) {
    [$found, $right, $trips, $peaks[]] = (new Worker())->run($measure, compact('count'));
    echo "$count keys: $found found, ", $right ? 'right' : 'wrong', ", $trips round trips\n";
}
var_dump($peaks[1] <= 20 * $peaks[0]);

$server->stop();
showCall('server down', MC::getMulti(array_map(fn (int $number) => "key$number", range(1, 100000))));
?>
--EXPECTF--
10000 keys: 1000 found, right, 5 round trips
100000 keys: 10000 found, right, 59 round trips
bool(true)
server down: [] - connection refused%S
