--TEST--
What only MC's remember does: its timeouts, its names for keys, and its builder's arguments
--FILE--
<?php
use McProxy\Tests\Scene;

use function McProxy\Tests\{attempt, show, unwanted};

require __DIR__ . '/../leases/Scene.inc';

$scene = Scene::direct();

echo attempt(fn () => MC::remember('', 600, unwanted(...))), "\n";
echo attempt(fn () => MC::remember('key', -1, unwanted(...))), "\n";
echo attempt(fn () => MC::remember('key', NAN, unwanted(...))), "\n";
echo attempt(fn () => (new Memcache_Proxy())->rememberMulti(['key'], 600, unwanted(...), wait: -1)), "\n";

MC::remember('long', 0, fn () => 'value');
MC::remember('longer', PHP_INT_MAX, fn () => 'value', stale: PHP_INT_MAX);
show('the longest timeouts', $scene->item('long')['_dc_cache_time'], MC::getMulti(['long', 'longer']));

show('the key "0"', MC::remember('0', 600, fn () => 1), MC::remember('0', 600, fn () => 2), MC::lastError());
show('in a batch', MC::rememberMulti([0, 'long'], 600, fn (array $keys) => [$keys]), $scene->item('0'));

$inner = fn () => [MC::remember('d_d', 600, fn () => 'inner'), MC::get('d_d')];
show('nested in another spelling of its key', MC::remember('d d', 600, $inner), MC::get('d_d'), MC::stats()['request']['waits']);

show('arguments', MC::remember('arguments', 600, fn () => func_get_args()));
?>
--EXPECT--
ValueError: MC::remember(): Argument #1 ($key) must be a non-empty string
ValueError: MC::remember(): Argument #2 ($timeout) must be greater than or equal to 0
TypeError: MC::remember(): Argument #2 ($timeout) must be of type int, float given
ValueError: Memcache_Proxy::rememberMulti(): Argument #6 ($wait) must be between 0 and 86400
the longest timeouts: 2591998 {"long":"value","longer":"value"}
the key "0": 1 2 "The key \"0\" is built each time, and never cached"
in a batch: {"0":[0],"long":"value"} null
nested in another spelling of its key: ["inner",false] ["inner",false] 0
arguments: []
