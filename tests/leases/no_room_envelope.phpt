--TEST--
MC's limits apply to the whole envelope, which a claim makes longer and has to inflate
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Php, Scene, Worker};

use function McProxy\Tests\{show, unwanted};

require __DIR__ . '/Scene.inc';

$scene = Scene::direct();
$scene->plantStale('edge', str_repeat('x', 900));
ini_set('mcproxy.max_value_size', '1000');
show('at max_value_size', MC::get('edge'), MC::lastError(), MC::set('edge', 'new'), MC::remember('edge', 600, unwanted(...)));
$scene->server->client()->plant('edge', str_repeat('x', 900));
show('a fresh one stays', strlen(MC::remember('edge', 600, unwanted(...), early: INF)));
// The value fits with its build time, which is only stored from a millisecond on, and not with the marks of an expire.
MC::remember('overtaken', 600, fn () => usleep(2000) ?: MC::expire('overtaken') ?: str_repeat('x', 860));
show('an overtaken one is no failure', $scene->item('overtaken'));

ini_set('mcproxy.max_value_size', '64M');
MC::set('text', str_repeat('x', 8 << 20));
MC::expire('text');
$tight = new Worker(new Php(ini: ['memory_limit' => '24M']));
show('no room for the claim', $tight->run('return MC::remember("text", 600, fn () => "for itself");'));

$full = FaultyServer::before($scene->server)->use();
$scene->plantStale('full');
$full->on('/^cas /', Fault::reply("SERVER_ERROR out of memory storing object\r\n"));
show('get, when a full server refuses its claim', MC::get('full'), $scene->item('full')['_dc_cache']);
?>
--EXPECT--
at max_value_size: false null true "new"
a fresh one stays: 900
an overtaken one is no failure: null
no room for the claim: "for itself"
get, when a full server refuses its claim: "old" "old"
