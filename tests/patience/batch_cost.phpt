--TEST--
A batch of writes is one round trip and downloads only its replies, whoever else writes its keys
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$server = Memcached::start();
$relay = Relay::before($server)->use();
$pools = [callers($hosts = hosts()), callers($hosts), callers($hosts)];
foreach ($pools as $workers) {
    runAll($workers, '$keys = array_map(fn ($number) => "$k$number", range(1, 100));
        $cache->setMulti(array_fill_keys([...$keys, "{$k}other"], "connected"));');
}
$each = fn (callable $measure) => array_combine(CLASSES, array_map($measure, CLASSES));

// Cache must have seen its namespace within the last second, so a read comes before each batch of sets.
$batches = [
    'a read and 100 sets' => '$cache->get("{$k}other"); return $cache->setMulti(array_fill_keys($keys, "value"));',
    '100 deletes' => 'return $cache->deleteMulti($keys);',
];
foreach ($batches as $name => $code) {
    showAll($name, $each(function (string $class) use ($pools, $relay, $code) {
        $relay->trips();
        return [$pools[0][$class]->run($code), $relay->trips()];
    }));
}

showAll('round trips for 10 reads and batches from each of 3 workers', $each(fn (string $class) => $relay->tripsOf(
    fn () => runAll(array_column($pools, $class), 'for ($round = 0; $round < 10; $round++) {
        $cache->get("{$k}other");
        $cache->setMulti(array_fill_keys($keys, getmypid() . " in round $round"));
    }'),
)));

showAll('50 values of 10 KB, set and deleted', $each(function (string $class) use ($pools, $server) {
    $before = $server->client()->stats()['bytes_written'];
    $results = $pools[0][$class]->run('$some = array_slice($keys, 0, 50);
        return [$cache->setMulti(array_fill_keys($some, random_bytes(10000))), $cache->deleteMulti($some)];');
    $bytes = $server->client()->stats()['bytes_written'] - $before;
    return [...$results, $bytes < 10000 ? 'no value is downloaded' : $bytes];
}));
?>
--EXPECT--
a read and 100 sets: [true,2]
100 deletes: [true,1]
round trips for 10 reads and batches from each of 3 workers: 60
50 values of 10 KB, set and deleted: [true,true,"no value is downloaded"]
