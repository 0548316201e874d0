--TEST--
Writes that meet a pause of the server land
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$server = Memcached::start()->use();
[$short, $long] = [callers(), callers()];
$writes = 'return [$cache->delete("{$k}a"), $cache->set("{$k}b", "new"), $cache->delete("{$k}c")];';
$reads = '$cache = $cache->nextRequest(); return [$cache->get("{$k}a"), $cache->get("{$k}b"), $cache->get("{$k}c")];';
foreach ([$short, $long] as $workers) {
    runAll($workers, 'foreach (["a", "b", "c"] as $key) $cache->set("$k$key", "old");');
}

$server->pause();
$end = now() + 2;
beginAll($long, $writes);
beginAll($short, $writes, at: $end - 0.7);
resumeAt($server, $end);

showAll('0.7 s', results($short));
showAll('leaves', runAll($short, $reads));

// The other classes give up after 1 s, as pecl/memcache does.
$patient = array_flip(['Memcached', 'Cache']);
showAll('2 s', array_intersect_key(results($long), $patient));
$left = runAll($long, $reads);
showAll('leaves', array_intersect_key($left, $patient));
showAll('old values in any class', array_map(fn (array $values) => array_keys($values, 'old', true), $left));
?>
--EXPECT--
0.7 s: [true,true,true]
leaves: [false,"new",false]
2 s: [true,true,true]
leaves: [false,"new",false]
old values in any class: []
