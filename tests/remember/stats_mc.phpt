--TEST--
stats() counts MC's round trips, and the claims of its get
--FILE--
<?php
use McProxy\Tests\Scene;

use function McProxy\Tests\{counted, show, unwanted};

require __DIR__ . '/../leases/Scene.inc';

$scene = Scene::direct();

function step(string $name, callable $call): void
{
    show($name, array_diff_key(counted($call), ['wait_time' => 0]));
}

step('miss', fn () => MC::get('a'));
step('build', fn () => MC::remember('a', 600, fn () => 'value'));
step('hit', fn () => MC::remember('a', 600, unwanted(...)));
step('batch', fn () => MC::getMulti(['a', 'b', 'c']));

$scene->plantStale('b');
step('refresh', fn () => MC::get('b'));
step('stale hit', fn () => MC::get('b'));
$scene->lapse('b');
step('takeover', fn () => MC::remember('b', 600, fn () => 'value'));
step('fenced', fn () => MC::remember('c', 600, fn () => $scene->server->client()->delete('c') ? 'value' : ''));

$builder = $scene->building('d');
step('wait', fn () => MC::remember('d', 600, fn () => 'value', wait: 0));
$builder->proceed('value')->result();

$scene->server->client()->set('e', 'foreign');
step('error', fn () => MC::get('e'));
?>
--EXPECT--
miss: {"misses":1,"round_trips":1,"guarded_misses":1}
build: {"misses":1,"leases_won":1,"round_trips":4}
hit: {"hits":1,"round_trips":1}
batch: {"hits":1,"misses":2,"round_trips":1,"guarded_misses":2}
refresh: {"misses":1,"leases_won":1,"round_trips":3}
stale hit: {"stale_hits":1,"round_trips":1}
takeover: {"misses":1,"leases_won":1,"leases_taken_over":1,"round_trips":5}
fenced: {"misses":1,"leases_won":1,"fenced_writes":1,"round_trips":3}
wait: {"misses":1,"waits":1,"wait_timeouts":1,"abandoned_waits":1,"round_trips":2,"waits_in_vain":1}
error: {"misses":1,"errors":1,"round_trips":1,"guarded_misses":1}
