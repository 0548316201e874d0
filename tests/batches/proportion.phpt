--TEST--
Ten times the keys take about ten times the memory and round trips, at most
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/batches.inc';

batchWritesTogether();
$relay = Relay::before(Memcached::start('-m', '256'))->use();
$calls = [
    'rememberMulti' => 'count(MC::rememberMulti($keys, 600, fn () => $values)) === count($keys)',
    'set' => 'MC::set($values)',
    'delete' => 'MC::delete($keys)',
];
foreach ($calls as $name => $call) {
    $costs = [];
    foreach ([many(10000), many(100000)] as $size) {
        // A new process, for a peak of its own.
        [[$right, $memory]] = batchWorkers(1)->run(<<<PHP
            \$before = memory_get_usage();
            \$values = McProxy\\Tests\\values(\$keys = McProxy\\Tests\\keys('of$size', $size));
            return [$call, memory_get_peak_usage() - \$before];
            PHP);
        $costs[] = ['right' => $right, 'memory' => $memory, 'trips' => $relay->trips()];
    }
    [$small, $large] = $costs;
    show($name, [
        'right' => $small['right'] && $large['right'],
        // A memory checker takes the place of the allocator that keeps this count.
        'memory' => getenv('MCPROXY_CHECKER') || $large['memory'] <= 13 * $small['memory'] ?: $costs,
        'trips' => $large['trips'] <= min(15 * $small['trips'], $size / 25) ?: $costs,
    ]);
}
?>
--EXPECT--
rememberMulti: {"right":true,"memory":true,"trips":true}
set: {"right":true,"memory":true,"trips":true}
delete: {"right":true,"memory":true,"trips":true}
