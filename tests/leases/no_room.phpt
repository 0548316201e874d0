--TEST--
What one request has no room for is left alone, and a value that has no room for a claim is still rebuilt
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Front, Php, Scene};

use function McProxy\Tests\{attempt, show, unwanted};

require __DIR__ . '/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    $values = ['text' => str_repeat('x', 8 << 20), 'list' => array_fill(0, 270000, null)];

    foreach ([['memory_limit' => '14M'], ['mcproxy.max_value_size' => '1M']] as $limit) {
        $tight = $scene->worker(new Php(ini: $limit));
        foreach ($values as $key => $value) {
            $cache->set($key, $value);
            $before = $scene->inspect($key)->cas;
            $answer = $tight->run('return $cache->remember($key, 600, fn () => "for itself");', ['key' => $key]);
            show(key($limit) . ", $key", $answer, $scene->inspect($key)->cas === $before);
        }
    }

    // The longest value that fits, to within fewer bytes than a claim adds.
    $length = 1 << 20;
    do {
        $refusal = attempt(fn () => $scene->plantStale('edge', str_repeat('x', $length)));
        $length -= 20;
    } while (str_contains($refusal ?? '', 'too large'));
    show("at the server's limit", $refusal, $cache->remember('edge', 600, fn () => 'new'), $cache->lastError(), $cache->get('edge'));

    $full = FaultyServer::before($scene->server)->use();
    $scene->plantStale('full');
    $full->always(Fault::reply("SERVER_ERROR out of memory storing object\r\n"), '/^cas /');
    show('a full server keeps its value', $cache->remember('full', 600, unwanted(...)), $scene->item('full')['_dc_cache']);
});
?>
--EXPECT--
memory_limit, text: "for itself" true
memory_limit, list: "for itself" true
mcproxy.max_value_size, text: "for itself" true
mcproxy.max_value_size, list: "for itself" true
at the server's limit: null "new" null "new"
a full server keeps its value: "old" "old"
