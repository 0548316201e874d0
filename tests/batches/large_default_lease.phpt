--TEST--
Eight processes build each of 30000 missing keys once, with the default lease
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/batches.inc';

Memcached::start()->use();
$keys = keys('key', many(30000));
$results = batchWorkers(8)->run(REMEMBER, ['keys' => $keys]);
show('keys', tally($results, $keys));
?>
--EXPECT--
keys: {"right answers":8,"never built":0,"built again":0,"stored":true}
