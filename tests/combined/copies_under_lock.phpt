--TEST--
A read under a lock is not served from a copy that is older than the lock
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\Memcached;

use function McProxy\Tests\{connectMemcache, elsewhere, show};

require __DIR__ . '/../cache/helpers.inc';

$server = Memcached::start()->use();
$other = elsewhere();
$plain = connectMemcache($server->host, $server->port);
$plain->set('turn', 1);
ini_set('mcproxy.local_ttl', '600');
$cache = new Cache();
$lock = $cache->lock('job');
// A first lock may make a marker, by an add.
$lock->holder();

$locks = [
    'no lock' => fn () => null,
    'Cache::add' => fn () => $cache->add('lock', 1),
    'an add that loses' => fn () => $cache->add('lock', 1),
    'MC::add' => fn () => MC::add('lock', 1),
    'Memcache::add' => fn () => $plain->add('plain lock', 1),
    'Lock::acquire' => fn () => $lock->acquire(),
    'an acquire that loses' => fn () => $cache->lock('job')->acquire(),
    'Lock::refresh' => fn () => $lock->refresh(600),
    'a step' => fn () => $plain->increment('turn'),
];
foreach ($locks as $name => $take) {
    $cache->set('balance', 'before');
    MC::set('balance', 'before');
    $read = fn () => [$cache->get('balance'), MC::get('balance')];
    $read();
    $other->run('$cache->set("balance", "after"); MC::set("balance", "after");');
    $take();
    show($name, ...$read());
}
?>
--EXPECT--
no lock: "before" "before"
Cache::add: "after" "after"
an add that loses: "before" "before"
MC::add: "after" "after"
Memcache::add: "after" "after"
Lock::acquire: "after" "after"
an acquire that loses: "before" "before"
Lock::refresh: "after" "after"
a step: "after" "after"
