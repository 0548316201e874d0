--TEST--
The Symfony adapter keeps the cache contracts: $save, $beta, metadata, tags, and no expired value unless asked
--SKIPIF--
<?php
require __DIR__ . '/../../support/bootstrap.inc';
McProxy\Tests\Skip::unless('symfony');
?>
--FILE--
<?php
use McProxy\Adapter\Symfony\Adapter;
use McProxy\Tests\{ErrorLog, Memcached, Worker};
use Symfony\Component\Cache\Adapter\{TagAwareAdapter, TraceableTagAwareAdapter};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../autoload.inc';

$log = ErrorLog::capture();
$server = Memcached::start()->use();
$cache = new Adapter('test');

show('null is a value', $cache->get('null', fn () => null), $cache->get('null', fn () => 'again'));
show('not saved', $cache->get('a', function ($item, &$save) {
    $save = false;
    return 1;
}), $cache->hasItem('a'));
show('already expired', $cache->get('a', fn ($item) => $item->expiresAfter(-1) ? 2 : 0), $cache->hasItem('a'));
show('far expiry', $cache->get('a', fn ($item) => $item->expiresAfter(PHP_INT_MAX) ? 3 : 0), $cache->hasItem('a'));
show('forced', $cache->get('null', fn () => 4, INF), $cache->get('null', fn () => 5));
show('nested', $cache->get('b', fn () => $cache->get('b', fn () => 1) + 1));

$cache->get('c', fn ($item) => $item->expiresAfter(60)->tag(['red', '7'])->getKey());
$cache->get('c', fn () => 'again', 0, $metadata);
show('metadata', array_keys($metadata), $metadata['tags'], $cache->getItem('c')->getMetadata() === $metadata);
$cache->saveDeferred($cache->getItem('d')->set(1)->tag('7'));
show('invalidated', $cache->invalidateTags(['7']), $cache->hasItem('c'), $cache->hasItem('d'));

foreach ([new TagAwareAdapter($cache), new TraceableTagAwareAdapter($cache)] as $wrapper) {
    $wrapper->get('e', fn ($item) => $item->tag('blue')->getKey());
    show('wrapped', $wrapper->get('e', fn () => 'again'), $wrapper->invalidateTags(['blue']), $wrapper->getItem('e')->isHit());
    $wrapper->delete('e');
}

foreach ([fn () => $cache->get('a:b', 'time'), fn () => $cache->get('a', 'time', -1), fn () => new Adapter(stale: -1)] as $call) {
    try {
        $call();
    } catch (Psr\Cache\InvalidArgumentException $error) {
        echo $error->getMessage(), "\n";
    }
}

$lenient = new Adapter('test', stale: 60);
$lenient->get('f', fn ($item) => $item->expiresAfter(1) ? 'old' : '');
waitFor('the expiry', fn () => !$lenient->hasItem('f'));
$builder = (new Worker())->begin('
    require $file;
    return (new McProxy\Adapter\Symfony\Adapter("test", stale: 60))->get("f", fn () => McProxy\Tests\checkpoint());
', ['file' => __DIR__ . '/../autoload.inc']);
$builder->result();
show('stale on request', $lenient->get('f', fn () => 'mine'), $builder->proceed('new')->result());

$builder->run('
    return (new McProxy\Adapter\Symfony\Adapter("test"))->get("f", fn () => McProxy\Tests\checkpoint(), INF);
');
show('forced meanwhile', $cache->get('f', fn () => 'later', INF), $builder->proceed('earlier')->result(), $cache->getItem('f')->get());

$server->stop();
show('outage', $cache->get('g', fn () => 'built'), $cache->getItem('h')->isHit(), $cache->save($cache->getItem('h')));
?>
--EXPECT--
null is a value: null null
not saved: 1 false
already expired: 2 false
far expiry: 3 true
forced: 4 4
nested: 2
metadata: ["ctime","tags","expiry"] {"red":"red","7":"7"} true
invalidated: true false true
wrapped: "e" true false
wrapped: "e" true false
The cache key "a:b" must not contain any of {}()/\@:
$beta must be 0 or more, -1 given
$stale must not be negative
stale on request: "old" "new"
forced meanwhile: "later" "earlier" "later"
outage: "built" false false
