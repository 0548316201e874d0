--TEST--
Missed writes for a back end that hangs hold up neither a caller nor the other missed writes
--FILE--
<?php
use McProxy\Tests\{Memcached, Twemproxy};

use function McProxy\Tests\{now, show, waitFor};

require __DIR__ . '/../cache/helpers.inc';

[$healthy, $stalled] = [Memcached::start(), Memcached::start()];
$proxy = Twemproxy::before($healthy, $stalled)->use();
$keys = array_map(fn (int $i) => md5("$i"), range(1, 50));
array_map(fn (string $key) => MC::set($key, 'old'), $keys);
$working = $healthy->client()->keys();
$read = array_pop($working);

$proxy->stop();
array_map(fn (string $key) => MC::set($key, 'new'), array_diff($keys, [$read]));
$stalled->pause();
$proxy->restart();

// The bound is what is promised, and a timeout for each listed key would be 25 times as much.
ini_set('mcproxy.timeout', '2');
$listed = count($working);
$slowest = 0;
$answers = [];
waitFor('keys of the healthy back end to go', function () use ($healthy, $read, $listed, &$slowest, &$answers) {
    $start = now();
    $answers[MC::get($read)] = true;
    $slowest = max($slowest, now() - $start);
    return count($healthy->client()->keys()) <= $listed - 3;
});
show('Answers', array_keys($answers));
show('Within a timeout', $slowest < 2);
show('A listed key', MC::get($working[0]), MC::lastError());
?>
--EXPECT--
Answers: ["old"]
Within a timeout: true
A listed key: false null
