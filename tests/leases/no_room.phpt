--TEST--
What one request has no room for is left alone, and a value that has no room for a claim is still rebuilt
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Php, Scene, Worker};

use function McProxy\Tests\{show, unwanted};

require __DIR__ . '/Scene.inc';

$scene = Scene::direct();
$client = $scene->server->client();
$values = ['text' => str_repeat('x', 8 << 20), 'list' => array_fill(0, 270000, null)];

foreach ([['memory_limit' => '14M'], ['mcproxy.max_value_size' => '1M']] as $limit) {
    $tight = new Worker(new Php(ini: $limit));
    foreach ($values as $key => $value) {
        MC::set($key, $value);
        $before = $client->inspect($key)->cas;
        $answer = $tight->run('return MC::remember($key, 600, fn () => "for itself");', ['key' => $key]);
        show(key($limit) . ", $key", $answer, $client->inspect($key)->cas === $before);
    }
}

ini_set('memcache.compress_threshold', '0');
$proxy = new Memcache_Proxy();
$length = 1 << 20;
while (!$proxy->set('edge', str_repeat('x', $length -= 20))) {
    continue;
}
$scene->plantStale('edge', str_repeat('x', $length));
show("at the server's limit", MC::remember('edge', 600, fn () => 'new'), MC::lastError(), MC::get('edge'));

$scene->plantStale('edge', str_repeat('x', 900));
ini_set('mcproxy.max_value_size', '1000');
show('at max_value_size', MC::get('edge'), MC::lastError(), MC::set('edge', 'new'), MC::remember('edge', 600, unwanted(...)));
$scene->server->client()->plant('edge', str_repeat('x', 900));
show('a fresh one stays', strlen(MC::remember('edge', 600, unwanted(...), early: INF)));
// The value fits with its build time, which is only stored from a millisecond on, and not with the marks of an expire.
MC::remember('overtaken', 600, fn () => usleep(2000) ?: MC::expire('overtaken') ?: str_repeat('x', 860));
show('an overtaken one is no failure', $scene->item('overtaken'));

ini_set('mcproxy.max_value_size', '64M');
MC::set('text', $values['text']);
MC::expire('text');
$tight = new Worker(new Php(ini: ['memory_limit' => '24M']));
show('no room for the claim', $tight->run('return MC::remember("text", 600, fn () => "for itself");'));

$full = FaultyServer::before($scene->server)->use();
$scene->plantStale('full');
$full->on('/^cas /', Fault::reply("SERVER_ERROR out of memory storing object\r\n"));
show('a full server keeps its value', MC::get('full'), $scene->item('full')['_dc_cache']);
?>
--EXPECT--
memory_limit, text: "for itself" true
memory_limit, list: "for itself" true
mcproxy.max_value_size, text: "for itself" true
mcproxy.max_value_size, list: "for itself" true
at the server's limit: "new" null "new"
at max_value_size: false null true "new"
a fresh one stays: 900
an overtaken one is no failure: null
no room for the claim: "for itself"
a full server keeps its value: "old" "old"
