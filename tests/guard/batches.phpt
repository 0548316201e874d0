--TEST--
A multi-get is guarded as a whole, and opposite orders cost one wait
--FILE--
<?php

use McProxy\Tests\{Memcached, Plain, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
$workers = Plain::host(8);
$batch = <<<'PHP'
    $cache = new McProxy\Tests\Plain($class);
    $keys = array_map(static fn (int $number) => "$class:row:$round:$number", range(1, 20));
    shuffle($keys);
    $missing = array_diff($keys, array_keys($cache->getMulti($keys)));
    usleep($missing ? 300000 : 0);
    array_map(static fn (string $key) => $cache->set($key, 'row'), $missing);
    McProxy\Cache::endRequest();
    return count($missing);
    PHP;
$circle = <<<'PHP'
    $cache = new McProxy\Tests\Plain($class);
    return McProxy\Tests\Plain::counts(static function () use ($cache, $class, $numbers) {
        foreach ($numbers as $i => $number) {
            $cache->get("$class:row:9:$number");
            $i === 1 && checkpoint();
        }
        checkpoint();
    }, 'guard_waits');
    PHP;
foreach (Plain::CLASSES as $class) {
    $workers->all[0]->run($batch, ['class' => $class, 'round' => 1]);
    show($class, array_sum($workers->run($batch, ['class' => $class, 'round' => 2])));
}
foreach (array_chunk($workers->all, 2) as $number => $pair) {
    $pair[0]->begin($circle, ['class' => Plain::CLASSES[$number], 'numbers' => [1, 2, 3, 4]]);
    $pair[1]->begin($circle, ['class' => Plain::CLASSES[$number], 'numbers' => [4, 3, 2, 1]]);
}
foreach (range(1, 2) as $checkpoint) {
    $workers->results();
    array_map(static fn (Worker $worker) => $worker->proceed(), $workers->all);
}
show('waits in a circle', array_merge(...$workers->results()));
?>
--EXPECT--
Memcache: 20
Memcached: 20
MC: 20
Cache: 20
waits in a circle: [1,1,1,1,1,1,1,1]
