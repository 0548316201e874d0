--TEST--
A Laravel site leaves php-memcached node by node, and no lock is shared or left behind
--SKIPIF--
<?php
require __DIR__ . '/Laravel.inc';
McProxy\Tests\Laravel::skipIfMissing();
McProxy\Tests\Skip::unless('memcached');
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: the framework keeps cycles until the end, and PHP does not free those.
use McProxy\Tests\{Laravel, Memcached, Php, Sandbox, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/Laravel.inc';

$stock = Laravel::stockStore(Memcached::start(), Memcached::start());
$providing = Php::providing(['mcproxy.guard_misses' => '20ms', 'mcproxy.local_file' => Sandbox::path('host')]);
$adapter = fn (array $settings) => Laravel::node(
    ['main' => ['driver' => 'mcproxy'] + $settings + $stock, 'memcached' => $stock],
    $providing,
);
$nodes = [
    'php-memcached' => Laravel::node(['memcached' => $stock], Php::memcachedNode()),
    'provided' => Laravel::node(['memcached' => $stock], $providing),
    'old' => $adapter(['lock_store' => 'memcached']),
    'both' => $adapter(['lock_store' => 'memcached', 'locks' => 'both']),
    'new' => $adapter(['lock_store' => 'memcached', 'locks' => 'new']),
    'done' => $adapter([]),
];

$values = array_fill_keys(range('a', 'j'), ['price' => 1.5]);
$nodes['php-memcached']->run('$cache->putMany($values, 600); $cache->tags("t")->put("k", 1, 600);', ['values' => $values]);
show('values', $nodes['provided']->run('return $cache->many(range("a", "j"));') === $values);
$nodes['provided']->run('$cache->tags("t")->increment("k"); $cache->forget("a");');
show('changes', $nodes['php-memcached']->run('return [$cache->tags("t")->get("k"), $cache->get("a")];'));

$workers = new Workers(8, $providing);
Laravel::bootIn($workers, ['memcached' => $stock]);
$remember = 'return $cache->remember("report:$n", 600, function () {
    usleep(200000);
    return getmypid();
});';
foreach (range(1, 4) as $n) {
    $workers->all[0]->run($remember, ['n' => $n]);
}
show('guarded builds', count(array_unique($workers->run($remember, ['n' => 5]))));

Laravel::showLocksAcross($nodes);

$take = 'return $cache->lock("half", 600)->get();';
$nodes['new']->run($take);
show('a refused lock keeps no half', $nodes['both']->run($take), $nodes['old']->run($take));

$nodes['php-memcached']->run('$cache->forever("motd", "of the old driver");');
show('a value left behind', $nodes['old']->run('return [$cache->has("motd"), $cache->get("motd")];'));
$nodes['both']->run('($lock = $cache->lock("flushed", 600))->get(); $cache->flush();');
show('taken after a flush', $nodes['new']->run('return $cache->lock("flushed", 600)->get();'));
show('its first holder', $nodes['both']->run('return $lock->refresh(600);'));
?>
--EXPECT--
values: true
changes: [2,null]
guarded builds: 1
php-memcached and provided: []
provided and old: []
old and both: []
both and new: []
new and done: []
a refused lock keeps no half: false true
a value left behind: [false,null]
taken after a flush: true
its first holder: false
