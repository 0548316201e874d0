--TEST--
No old value returns after more missed deletes than the host can list
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$server = Memcached::start();
$relay = Relay::before($server)->use();
$workers = callers();
$fill = '$keys = array_map(fn ($number) => "$k$number", range(1, $count));
    $others = array_map(fn ($number) => "{$k}other$number", range(1, 20));
    return $cache->setMulti(array_fill_keys([...$keys, ...$others], $value));';
$deletes = 'array_map($cache->delete(...), $keys);';
$served = 'return [count($cache->getMulti($keys)), count($cache->getMulti($others))];';

showAll('stored', runAll($workers, $fill, ['count' => 6000, 'value' => 'old']));
inCut($relay, $workers, $deletes);
showAll('deleted keys and others that are served', runAll($workers, $served));

// A new server counts its CAS tokens from 1 again. Another host fills it, so this one sees none of the writes.
runAll($workers, $fill);
inCut($relay, $workers, $deletes);
runAll($workers, '$cache->get("{$k}other1");');
$server->restart();
runAll($workers, '$cache->get("{$k}other1"); $cache = $cache->nextRequest(); $cache->get("{$k}other1");');
// The first round takes those of the keys off the list that did find a place there.
$others = callers();
for ($round = 0; $round < 2; $round++) {
    foreach ($others as $class => $other) {
        $other->run('$cache->setMulti(array_fill_keys($last, "new"));', ['last' => $workers[$class]->run('return array_slice($keys, -1000);')]);
    }
    $found = runAll($workers, '$cache = $cache->nextRequest(); return count($cache->getMulti(array_slice($keys, -1000)));');
}
showAll('of the last 1000, which are not listed, after a restart', $found);

$fronts = ['CAS off' => Memcached::start('-C'), 'twemproxy' => Twemproxy::before(Memcached::start())];
foreach ($fronts as $name => $front) {
    $relay = Relay::before($front)->use();
    $advised = [];
    foreach (callers(hosts(['mcproxy.local_size' => '32K'])) as $class => $worker) {
        $log->lines();
        $worker->run($fill, ['count' => 50, 'value' => 'old']);
        inCut($relay, [$worker], $deletes);
        $worker->run($served);
        $advised[$class] = preg_grep('/flush/i', $log->lines()) !== [];
    }
    showAll("$name, the log says to flush", $advised);
}
?>
--EXPECT--
stored: true
deleted keys and others that are served: [0,20]
of the last 1000, which are not listed, after a restart: 1000
CAS off, the log says to flush: true
twemproxy, the log says to flush: true
