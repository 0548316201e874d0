--TEST--
Eight processes build each of 30000 missing keys once, with a lease that is shorter than claiming and storing them
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/batches.inc';

Memcached::start()->use();
$keys = keys('key', many(30000));
$options = ['lease' => getenv('MCPROXY_CHECKER') ? 5 : 0.5];
$results = batchWorkers(8)->run(REMEMBER, ['keys' => $keys, 'options' => $options]);
show('keys', tally($results, $keys));
?>
--EXPECT--
keys: {"right answers":8,"never built":0,"built again":0,"stored":true}
