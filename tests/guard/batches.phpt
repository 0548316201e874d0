--TEST--
A multi-get is guarded as a whole, and two requests never wait for each other
--FILE--
<?php

use McProxy\Tests\{Memcached, Plain, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
// Records that happen to share a slot of the host store evict each other, and a larger store has more slots.
$workers = Plain::host(8, ['mcproxy.hedge' => 20, 'mcproxy.lease' => 20, 'mcproxy.local_size' => '128M']);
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
            $missed[$number] = $cache->get("$class:part:$number") === false;
            $i === 0 && checkpoint();
        }
        array_map(static fn (int $number) => $cache->set("$class:part:$number", 'part'), array_keys($missed, true));
    }, 'guard_waits', 'waits_in_vain');
    PHP;
foreach (Plain::CLASSES as $class) {
    show($class, array_sum($workers->run($batch, ['class' => $class, 'round' => 1])));
}
foreach (array_chunk($workers->all, 2) as $number => $pair) {
    $pair[0]->begin($circle, ['class' => Plain::CLASSES[$number], 'numbers' => [1, 2]]);
    $pair[1]->begin($circle, ['class' => Plain::CLASSES[$number], 'numbers' => [2, 1]]);
}
$workers->results();
array_map(static fn (Worker $worker) => $worker->proceed(), $workers->all);
$counts = $workers->results();
show('in a circle, some wait, and none in vain', max(array_column($counts, 0)), max(array_column($counts, 1)));

// Waking an object holds the second request between its read and its look at the notice.
[$first, $second] = $workers->all;
$workers->run('class Sleeper { public function __wakeup() { $GLOBALS["is_late"] && McProxy\Tests\checkpoint(); } }');
$first->run('MC::set("sleeper", new Sleeper());');
$page = <<<'PHP'
    $GLOBALS['is_late'] = $isLate;
    if ($builds = !isset(MC::getMulti(['sleeper', 'late'])['late'])) {
        $isLate || checkpoint();
        MC::set('late', 'row');
    }
    return $builds;
    PHP;
$first->begin($page, ['isLate' => false])->result();
$second->begin($page, ['isLate' => true])->result();
$builds = $first->proceed()->result();
usleep(100_000);
show('a key is stored long before a slow request sees its miss', $builds, $second->proceed()->result());
?>
--EXPECT--
Memcache: 20
Memcached: 20
MC: 20
Cache: 20
in a circle, some wait, and none in vain: 1 0
a key is stored long before a slow request sees its miss: true false
