--TEST--
Cache: bad input is refused by its argument, and changes nothing
--FILE--
<?php
use McProxy\{Build, Cache};
use McProxy\Tests\Memcached;

use function McProxy\Tests\{refusals, show};

require __DIR__ . '/helpers.inc';

Memcached::start()->use();
$cache = new Cache();
$cache->set('a', 'kept', tags: ['t']);
$build = fn () => print "built\n";

refusals(
    fn () => $cache->get(''),
    fn () => $cache->has(''),
    fn () => $cache->set('', 1),
    fn () => $cache->add('', 1),
    fn () => $cache->touch('', 1),
    fn () => $cache->increment(''),
    fn () => $cache->delete(''),
    fn () => $cache->expire(''),
    fn () => $cache->remember('', 1, $build),
    fn () => $cache->getMulti(['a', '']),
    fn () => $cache->getMulti([null]),
    fn () => $cache->setMulti(['a' => 1, '' => 2]),
    fn () => $cache->deleteMulti(['a', []]),
    fn () => $cache->rememberMulti(['b', 1.5], 1, $build),
    fn () => $cache->set('a', 1, 'soon'),
    fn () => $cache->set('a', 1, tags: ['']),
    fn () => $cache->setMulti(['a' => 1], tags: range(0, 1000)),
    fn () => $cache->deleteTags(['t', null]),
    fn () => $cache->expireTags(['t', '']),
    fn () => $cache->remember('b', 1, $build, tags: [[]]),
    fn () => $cache->remember('b', 1, $build, stale: -1),
    fn () => $cache->remember('b', 1, $build, lease: 0),
    fn () => $cache->remember('b', 1, $build, wait: NAN),
    fn () => $cache->remember('b', 1, $build, early: -1),
    fn () => $cache->remember('b', 1, fn (Build $b) => $b->tag('t', '')),
    fn () => $cache->remember('b', 1, fn (Build $b) => $b->tag([])),
    fn () => $cache->remember('b', 1, fn (Build $b) => $b->tag(...range(0, 1000))),
    fn () => $cache->remember('b', 1, fn (Build $b) => $b->tag(name: 't')),
    fn () => $cache->rememberMulti(['b'], 1, fn () => 1),
    fn () => $cache->set('a', $build),
    fn () => $cache->add('b', $build),
    fn () => $cache->__construct(),
    fn () => clone $cache,
    fn () => serialize($cache),
    fn () => new Build(),
);
show('Unchanged', $cache->getMulti(['a', 'b']), $cache->remember('b', 60, fn () => 'not held'));
show('1000 tags', $cache->set('c', 1, tags: range(1, 1000)), $cache->get('c'), $cache->deleteTags(['1000']), $cache->get('c'));
?>
--EXPECTF--
ValueError: Cache::get(): Argument #1 ($key) must not be empty
ValueError: Cache::has(): Argument #1 ($key) must not be empty
ValueError: Cache::set(): Argument #1 ($key) must not be empty
ValueError: Cache::add(): Argument #1 ($key) must not be empty
ValueError: Cache::touch(): Argument #1 ($key) must not be empty
ValueError: Cache::increment(): Argument #1 ($key) must not be empty
ValueError: Cache::delete(): Argument #1 ($key) must not be empty
ValueError: Cache::expire(): Argument #1 ($key) must not be empty
ValueError: Cache::remember(): Argument #1 ($key) must not be empty
ValueError: Cache::getMulti(): Argument #1 ($keys) must not contain an empty key
TypeError: Cache::getMulti(): Argument #1 ($keys) must contain only strings and integers, null found
ValueError: Cache::setMulti(): Argument #1 ($values) must not contain an empty key
TypeError: Cache::deleteMulti(): Argument #1 ($keys) must contain only strings and integers, array found
TypeError: Cache::rememberMulti(): Argument #1 ($keys) must contain only strings and integers, float found
TypeError: Cache::set(): Argument #3 ($ttl) must be of type ?int, string given
ValueError: Cache::set(): Argument #4 ($tags) must not contain an empty tag
ValueError: Cache::setMulti(): Argument #3 ($tags) must not have more than 1000 tags
TypeError: Cache::deleteTags(): Argument #1 ($tags) must contain only strings and integers, null found
ValueError: Cache::expireTags(): Argument #1 ($tags) must not contain an empty tag
TypeError: Cache::remember(): Argument #9 ($tags) must contain only strings and integers, array found
ValueError: Cache::remember(): Argument #4 ($stale) must be greater than or equal to 0
ValueError: Cache::remember(): Argument #5 ($lease) must be greater than 0 and at most 86400
ValueError: Cache::remember(): Argument #6 ($wait) must be between 0 and 86400
ValueError: Cache::remember(): Argument #8 ($early) must be greater than or equal to 0
ValueError: Build::tag(): Argument #2 must not be empty
TypeError: Build::tag(): Argument #1 must be of type string, array given
ValueError: Build::tag(): Argument #1001 must not bring the tags to more than 1000
ArgumentCountError: %SBuild::tag() does not accept %Snamed %s
TypeError: Cache::rememberMulti(): Argument #3 ($build) must return an array, int returned
Exception: Serialization of 'Closure' is not allowed
Exception: Serialization of 'Closure' is not allowed
Error: Cannot call constructor twice
Error: Trying to clone an uncloneable object of class Cache
Exception: Serialization of 'Cache' is not allowed
Error: Call to private %s
Unchanged: {"a":"kept"} "not held"
1000 tags: true 1 true null
