--TEST--
remember() builds once and caches any value, false and null too
--FILE--
<?php
use McProxy\Tests\Scene;

use function McProxy\Tests\{show, tally, unwanted};

require __DIR__ . '/../leases/Scene.inc';

$scene = Scene::direct();

$values = [false, null, true, 0, 1.5, '', "\0\r\n", str_repeat('compressed ', 5000), [], ['a' => [1]], new ArrayObject([1])];
foreach ($values as $n => $value) {
    $answers = [MC::remember("key$n", 600, fn () => $value), MC::remember("key$n", 600, unwanted(...)), MC::get("key$n")];
    $same[] = array_map(serialize(...), $answers) === array_fill(0, 3, serialize($value));
}
show('built, cached, and there for get', tally($same));

MC::set('set', false);
show('a false from set', MC::remember('set', 600, unwanted(...)));

MC::remember('long', 0, fn () => 'value');
MC::remember('longer', PHP_INT_MAX, fn () => 'value', stale: PHP_INT_MAX);
show('the longest timeouts', $scene->item('long')['_dc_cache_time'], MC::getMulti(['long', 'longer']));

MC::set('count', 1);
MC::increment('count', 5);
MC::expire('count');
show('a built count starts anew', MC::remember('count', 600, fn () => 100), MC::increment('count'));

$client = $scene->server->client();
$client->set('foreign', 'text');
$client->set('broken', str_replace('i:1;', 'x:1;', serialize(['_dc_cache' => 1] + $scene->item('set'))), 1);
foreach (['foreign', 'broken'] as $key) {
    show("a $key item is replaced", MC::remember($key, 600, fn () => 'built'), MC::get($key));
}

show('the key "0"', MC::remember('0', 600, fn () => 1), MC::remember('0', 600, fn () => 2), MC::lastError());
?>
--EXPECT--
built, cached, and there for get: {"true":11}
a false from set: false
the longest timeouts: 2591998 {"long":"value","longer":"value"}
a built count starts anew: 100 101
a foreign item is replaced: "built" "built"
a broken item is replaced: "built" "built"
the key "0": 1 2 "The key \"0\" is built each time, and never cached"
