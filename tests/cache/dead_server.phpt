--TEST--
Cache: a dead server takes only its own keys and tags with it
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\{FaultyServer, Memcached};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/helpers.inc';

[$alive, $behind] = [Memcached::start(), Memcached::start()];
$alive->use($dead = FaultyServer::before($behind));
$cache = new Cache();
$keys = array_map(fn ($n) => "key$n", range(1, 60));
$cache->setMulti(array_flip($keys));
$cache->set('tagged', 1, tags: $keys);

$on = fn ($server, $kind) => array_values(preg_filter("/^mcp1:=:$kind=(?=key)/", '', $server->client()->keys()));
[$safe, $safeTag, $lostTag] = [$on($alive, ''), $on($alive, 't')[0], $on($behind, 't')[0]];
[$a, $b, $c] = $safe;
$cache->set($a, 'a', tags: [$safeTag]);
$cache->set($b, 'b', tags: [$lostTag]);

$dead->refuse();
show('Served', array_values(array_diff($safe, array_keys($cache->getMulti($keys)))) === [$b], $cache->lastError() !== null);
show('A living tag', $cache->get($a), $cache->lastError());
show('A dead tag', $cache->get($b), $cache->lastError() !== null, $cache->remember($b, 60, fn () => 'built', tags: [$lostTag]));
show('Untagged', $cache->delete($c), $cache->remember($c, 60, fn () => 'built'), $cache->lastError(), $cache->get($c));
show('A set with a dead tag', $cache->set($c, 'new', tags: [$lostTag]), $cache->get($c));
$cache->deleteTags([$safeTag]);
show('deleteTags', $cache->get($a));
show('clear', $cache->clear(), $cache->getMulti($keys));

$dead->heal();
waitFor('the server', fn () => $cache->getMulti($keys) || !$cache->lastError());
show('When it is back', $cache->getMulti($keys));
?>
--EXPECT--
Served: true true
A living tag: "a" null
A dead tag: null true "built"
Untagged: true "built" null "built"
A set with a dead tag: false null
deleteTags: null
clear: false []
When it is back: []
