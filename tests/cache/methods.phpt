--TEST--
Cache: what each method gives, for values of every kind
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/helpers.inc';

Memcached::start()->use();
$cache = new Cache();

$values = [null, false, true, 0, PHP_INT_MIN, 1.0, '', '0', 'i:1;', "\0\r\n", [], [1 => [null]], new ArrayObject([1]),
    str_repeat('page ', 400000), random_bytes(50000), range(1, 5000)];
show('Values that changed', array_keys(array_filter($values, fn ($value) => !$cache->set('v', $value) || !$cache->has('v')
    || serialize($cache->get('v', 'miss')) !== serialize($value)
    || serialize($cache->remember('v', 60, fn () => 'built')) !== serialize($value))));
show('Miss', $cache->get('none'), $cache->get('none', 5), $cache->has('none'), $cache->lastError());
show('Multi', $cache->setMulti(['a' => 1, 7 => null, 'b' => false]), $cache->getMulti(['b', 'none', 7, 'a', 'b']));
show(
    'Empty lists',
    $cache->setMulti([]),
    $cache->getMulti([]),
    $cache->deleteMulti([]),
    $cache->deleteTags([]),
    $cache->expireTags([]),
    $cache->rememberMulti([], 60, fn () => print 'built')
);
show('delete', $cache->delete('a'), $cache->delete('a'), $cache->deleteMulti(['b', 7, 'none']), $cache->getMulti(['a', 'b', 7]));
show('add', $cache->add('a', null), $cache->add('a', 2), $cache->get('a', 'miss'), $cache->lastError());
show('touch', $cache->touch('a', 60), $cache->touch('none', 60), $cache->has('none'));
show(
    'expire',
    $cache->expire('a'),
    $cache->expire('none'),
    $cache->has('a'),
    $cache->get('a', 'miss'),
    $cache->touch('a', 60),
    $cache->add('a', 3),
    $cache->get('a')
);
show('increment', $cache->increment('n'), $cache->increment('n', -5), $cache->get('n'), $cache->increment('m', 2, 10));
show('Of a numeric string', $cache->set('n', '41'), $cache->increment('n'));
show('Of a word', $cache->set('n', 'x'), $cache->increment('n'), $cache->lastError(), $cache->get('n'), $cache->lastError());
show('Overflow', $cache->set('n', PHP_INT_MAX), $cache->increment('n'), $cache->get('n') === PHP_INT_MAX);
show(
    'Tags outlast increment and touch',
    $cache->set('n', 1, 60, ['t']),
    $cache->increment('n'),
    $cache->touch('n', 90),
    $cache->deleteTags(['t']),
    $cache->get('n'),
    $cache->increment('n')
);
show('rememberMulti', $cache->rememberMulti(['x', 'a', 5], 60, fn ($keys) => array_combine($keys, $keys)), $cache->getMulti([5, 'x']));
show('Too large for the server', $cache->set('a', random_bytes(2 << 20)), $cache->lastError() !== null, $cache->get('a'));

$other = new Cache(namespace: 'other');
$other->set('x', 'kept', tags: ['t']);
MC::set('x', 'kept');
show(
    'clear',
    $cache->deleteTags(['t']),
    $cache->clear(),
    $cache->get('x'),
    $cache->expire('x'),
    $cache->touch('x', 9),
    $other->get('x'),
    MC::get('x'),
    $cache->add('x', 1),
    $cache->get('x')
);

$trips = fn () => Cache::stats()['request']['round_trips'];
show('endRequest', $trips() > 0, Cache::endRequest(), $trips());
?>
--EXPECT--
Values that changed: []
Miss: null 5 false null
Multi: true {"b":false,"7":null,"a":1}
Empty lists: true [] true true true []
delete: true true true []
add: true false null null
touch: true false false
expire: true false false "miss" false true 3
increment: 1 -4 -4 12
Of a numeric string: true 42
Of a word: true false "The value of \"mcp1:=:=n\" is not an integer" "x" null
Overflow: true false true
Tags outlast increment and touch: true 2 true true null 1
rememberMulti: {"x":"x","a":3,"5":5} {"5":5,"x":"x"}
Too large for the server: false true null
clear: true true null false false "kept" "kept" true 1
endRequest: true null 0
