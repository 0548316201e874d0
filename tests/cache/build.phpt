--TEST--
Cache: a builder decides how its result is stored
--FILE--
<?php
use McProxy\{Build, Cache};
use McProxy\Tests\Memcached;

use function McProxy\Tests\{refusals, show};

require __DIR__ . '/helpers.inc';

Memcached::start()->use();
$cache = new Cache();

show('skip', $cache->remember('a', 60, fn (Build $b) => $b->skip() ?? 1), $cache->has('a'), $cache->remember('a', 60, fn () => 2));
show('ttl(0)', $cache->remember('b', 60, fn (Build $b) => $b->ttl(0) ?? 1), $cache->has('b'));
show('ttl(60) for 0', $cache->remember('b', 0, fn (Build $b) => $b->ttl(60) ?? 1), $cache->has('b'));

foreach (['named', 'inner', '5'] as $tag) {
    $cache->rememberMulti(['c', 'd'], 60, fn ($keys, Build $b) => $b->tag('inner', '5', 'inner') ?? ['c' => 1, 'd' => 2], tags: ['named']);
    show("Tag $tag", $cache->getMulti(['c', 'd']), $cache->deleteTags([$tag]), $cache->getMulti(['c', 'd']));
}
$cache->remember('c', 60, fn () => 'untagged now');
show('The old value\'s tags are not inherited', $cache->deleteTags(['inner']), $cache->get('c'));

$cache->remember('e', 60, function (Build $build) use (&$kept) {
    $kept = $build;
    return 1;
});
show('Used too late', $kept->skip(), $kept->tag('late'), $cache->deleteTags(['late']), $cache->get('e'));

$cache->remember('outer', 60, fn (Build $b) => $b->tag('o') ?? $cache->remember('in', 60, fn (Build $b) => $b->tag('i') ?? 1));
show('Nested', $cache->getMulti(['outer', 'in']), $cache->deleteTags(['o']), $cache->getMulti(['outer', 'in']));

refusals(fn () => $cache->remember('g', 60, fn () => throw new LogicException('from the builder')));
show('After a throw', $cache->remember('g', 60, fn () => 'built'));
?>
--EXPECT--
skip: 1 false 2
ttl(0): 1 false
ttl(60) for 0: 1 true
Tag named: {"c":1,"d":2} true []
Tag inner: {"c":1,"d":2} true []
Tag 5: {"c":1,"d":2} true []
The old value's tags are not inherited: true "untagged now"
Used too late: null null true 1
Nested: {"outer":1,"in":1} true {"in":1}
LogicException: from the builder
After a throw: "built"
