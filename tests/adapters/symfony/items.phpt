--TEST--
The Symfony adapter's items, callbacks and sub-namespaces behave as Symfony's do
--SKIPIF--
<?php
require __DIR__ . '/../../support/bootstrap.inc';
McProxy\Tests\Skip::unless('symfony');
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: the framework keeps cycles until the end, and PHP does not free those.
use McProxy\Adapter\Symfony\Adapter;
use McProxy\Tests\Memcached;
use Symfony\Component\Cache\Adapter\{ArrayAdapter, ChainAdapter, ProxyAdapter};
use Symfony\Component\Cache\Psr16Cache;

use function McProxy\Tests\show;

require __DIR__ . '/../autoload.inc';

Memcached::start()->use();

foreach ([0, 60] as $lifetime) {
    $simple = new Psr16Cache($cache = new Adapter("simple$lifetime", $lifetime));
    $simple->setMultiple(['a' => 1, 'b' => 2], 60);
    $simple->set('c', 3);
    $cache->get('d', fn () => 4);
    show('getMultiple', $simple->getMultiple(['a', 'b', 'c', 'd', 'e']));
}

$cache = new Adapter('test');
$callbacks = [
    'saves' => fn ($item) => $cache->save($item) ? 'returned' : '',
    'defers' => fn ($item) => $cache->saveDeferred($item->set('saved')) ? 'returned' : '',
    'saves instead' => fn ($item, &$save) => ($save = !$cache->save($item->set('saved'))) ? '' : 'returned',
];
foreach ($callbacks as $key => $callback) {
    show("a callback that $key", $cache->get($key, $callback), $cache->get($key, fn () => 'again'));
}

$cache->get('early', fn ($item) => $item->expiresAfter(60) ? 'old' : '');
$rebuild = fn ($item) => $item->expiresAfter(60)->isHit() ? "after {$item->get()}" : 'missed';
show('early', $cache->get('early', $rebuild, 0), $cache->get('early', $rebuild, 1e20), $cache->get('early', $rebuild, INF));
show('forced and missing', $cache->get('forced', $rebuild, INF));

$cache->save($item = $cache->getItem('tagged')->tag('red'));
show('metadata once saved', $item->getMetadata(), $cache->getItem('tagged')->getMetadata());
show('times in a batch', array_keys($cache->getItems(['early'])->current()->getMetadata()));

// The proxy packs metadata as Symfony's stored adapters do, and warns if a time is missing.
$chain = new ChainAdapter([$upper = new ProxyAdapter(new ArrayAdapter()), $cache]);
$cache->save($cache->getItem('chained')->set(1)->expiresAfter(60));
show('chain', $chain->getItem('chained')->get(), isset($upper->getItem('chained')->getMetadata()['expiry']), $chain->get('x', fn () => 2));

$inner = $cache->setCallbackWrapper(function ($callback, $item, &$save, ...$rest) use (&$inner) {
    return 'wrapped ' . $inner($callback, $item, $save, ...$rest);
});
show('wrapper', $cache->get('wrapped', fn () => 'value'));
$cache->setCallbackWrapper(null);

$pools = [$cache, $a = $cache->withSubNamespace('a'), $a->withSubNamespace('b'), $cache->withSubNamespace('b')];
$fill = fn () => array_map(fn ($pool, $i) => $pool->get('k', fn ($item) => $item->tag('blue') ? $i : 0), $pools, [1, 2, 3, 4]);
$left = fn () => array_map(fn ($pool) => $pool->getItem('k')->get(), $pools);
show('sub-namespaces', $fill(), $cache->withSubNamespace('a')->getItem('k')->get());
show('one is cleared', $a->clear(), $left(), $fill());
show('tags are shared', $a->invalidateTags(['blue']), $left(), $fill());
show('the pool is cleared', $cache->clear(), $left());
try {
    $cache->withSubNamespace('a:b');
} catch (Psr\Cache\InvalidArgumentException $error) {
    echo $error->getMessage(), "\n";
}
?>
--EXPECT--
getMultiple: {"a":1,"b":2,"c":3,"d":4,"e":null}
getMultiple: {"a":1,"b":2,"c":3,"d":4,"e":null}
a callback that saves: "returned" "returned"
a callback that defers: "returned" "returned"
a callback that saves instead: "returned" "saved"
early: "old" "after old" "after after old"
forced and missing: "missed"
metadata once saved: {"tags":{"red":"red"}} {"tags":{"red":"red"}}
times in a batch: ["ctime","expiry"]
chain: 1 true 2
wrapper: "wrapped value"
sub-namespaces: [1,2,3,4] 2
one is cleared: true [1,null,null,4] [1,2,3,4]
tags are shared: true [null,null,null,null] [1,2,3,4]
the pool is cleared: true [null,null,null,null]
The cache namespace "a:b" must not contain any of {}()/\@:
