--TEST--
With assertions off, the Symfony adapter takes the keys and tags that Symfony takes
--SKIPIF--
<?php
require __DIR__ . '/../../support/bootstrap.inc';
McProxy\Tests\Skip::unless('symfony');
?>
--INI--
zend.assertions=-1
--FILE--
<?php
use McProxy\Adapter\Symfony\Adapter;
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../autoload.inc';

Memcached::start()->use();
$cache = new Adapter('test');

foreach (['user:1', 'App\User/{a}@(b)', ''] as $key) {
    show("key \"$key\"", $cache->get($key, fn () => 1), $cache->getItem($key)->get(), $cache->delete($key), $cache->hasItem($key));
}
$cache->save($cache->getItem(7)->set('seven')->tag('7'));
show('integer key', $cache->getItem('7')->get(), $cache->getItem(7)->getKey());
show('integer tag', $cache->invalidateTags([7, 'a:b', '']), $cache->hasItem('7'));

$tags = array_map(fn (int $i) => "t$i", range(0, 2000));
foreach (['t0', 't1000', 't2000'] as $tag) {
    $build = fn (string $value) => $cache->get('built', fn ($item) => $item->tag($tags) ? $value : '');
    $cache->delete('built');
    $build('old');
    $cache->save($cache->getItem('saved')->set('old')->tag($tags));
    $cache->invalidateTags(['another']);
    $before = [$build('early'), $cache->getItem('saved')->get()];
    $cache->invalidateTags([$tag]);
    show("$tag of 2001", $before, $cache->hasItem('saved'), $build('new'), $build('again'));
}
show('metadata', count($cache->getItem('built')->getMetadata()['tags']));

$cache->save($cache->getItem('last')->tag('t2000'));
show('2001 invalidated', $cache->invalidateTags($tags), $cache->hasItem('last'));
?>
--EXPECT--
key "user:1": 1 1 true false
key "App\User/{a}@(b)": 1 1 true false
key "": 1 1 true false
integer key: "seven" "7"
integer tag: true false
t0 of 2001: ["old","old"] false "new" "new"
t1000 of 2001: ["old","old"] false "new" "new"
t2000 of 2001: ["old","old"] false "new" "new"
metadata: 2001
2001 invalidated: true false
