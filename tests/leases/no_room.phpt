--TEST--
What one request has no room for is left alone, and a value that has no room for a claim is still rebuilt
--FILE--
<?php
use McProxy\Tests\{Php, Scene, Worker};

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
?>
--EXPECT--
memory_limit, text: "for itself" true
memory_limit, list: "for itself" true
mcproxy.max_value_size, text: "for itself" true
mcproxy.max_value_size, list: "for itself" true
at the server's limit: "new" null "new"
at max_value_size: false null true "new"
