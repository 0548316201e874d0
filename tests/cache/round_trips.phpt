--TEST--
Cache: a hit, a hit with named tags and a plain set are one round trip each
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\{Memcached, Relay};

use function McProxy\Tests\show;

require __DIR__ . '/helpers.inc';

$relay = Relay::before(Memcached::start())->use();
$cache = new Cache();
$values = array_fill_keys(range(1, 100), 'value');
$cache->setMulti($values);
$cache->set('tagged', 1, tags: ['t', 'u']);
$build = fn () => print "built\n";

$reads = [
    'get' => fn () => $cache->get('1'),
    'miss' => fn () => $cache->get('none'),
    'has' => fn () => $cache->has('1'),
    'getMulti' => fn () => $cache->getMulti(array_keys($values)),
    'remember' => fn () => $cache->remember('1', 60, $build),
    'named tags' => fn () => $cache->remember('tagged', 60, $build, tags: ['u', 't']),
    'batch with named tags' => fn () => $cache->rememberMulti(['tagged', 1], 60, $build, tags: ['t', 'u']),
    'unnamed tags' => fn () => $cache->get('tagged'),
    'the same tags again' => fn () => $cache->get('tagged'),
    'add' => fn () => $cache->add('added', 1),
    'add in vain' => fn () => $cache->add('added', 1),
    'touch' => fn () => $cache->touch('added', 60),
    'delete' => fn () => $cache->delete('none'),
];
foreach ($reads as $name => $read) {
    Cache::endRequest();
    show($name, $relay->tripsOf($read));
}

// What a read has shown of the namespace is trusted for a second, which a busy machine may let pass.
$afterRead = fn ($write) => min(array_map(fn () => [$cache->get('1'), $relay->tripsOf($write)][1], range(1, 3)));
show('set', $afterRead(fn () => $cache->set('a', 1)));
show('setMulti takes at most two', $afterRead(fn () => $cache->setMulti($values)) <= 2);
Cache::endRequest();
show('set as a request\'s first call', $relay->tripsOf(fn () => $cache->set('a', 1)));

$get = function (string $title) use ($relay, $cache): void {
    $trips = $relay->tripsOf(function () use ($cache, &$value) {
        $value = $cache->get('tagged', 'miss');
    });
    show($title, $value, $trips);
};
$cache->set('tagged', 2, tags: ['v']);
$cache->deleteTags(['t']);
$get('other tags than last time');
$get('and again');
$cache->deleteTags(['v']);
$get('the expected tag is deleted');
$cache->set('tagged', 3);
$get('no tags any more');
$cache->set('tagged', 4, tags: range(1, 30));
$get('many tags');
$get('too many to expect');
?>
--EXPECT--
get: 1
miss: 1
has: 1
getMulti: 1
remember: 1
named tags: 1
batch with named tags: 1
unnamed tags: 2
the same tags again: 1
add: 2
add in vain: 1
touch: 2
delete: 1
set: 1
setMulti takes at most two: true
set as a request's first call: 2
other tags than last time: 2 2
and again: 2 1
the expected tag is deleted: "miss" 1
no tags any more: 3 1
many tags: 4 2
too many to expect: 4 2
