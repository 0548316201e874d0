--TEST--
A scene is played for each class, in its workers too, and a play that disagrees is shown
--ENV--
MCPROXY_SCENES=usual
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\show;

require __DIR__ . '/../leases/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    $cache->set('test', []);
    $scene->worker()->run('$cache->set("worker", []);');
    $scene->workers(2)->run('$cache->set("crowd$id", []);');
    $scene->building('builder')->proceed('built')->result();
    show('items', array_values(preg_grep('/:[en]$/', $scene->server->client()->keys(), PREG_GREP_INVERT)));
});

Scene::everywhere(function (Scene $scene, Front $cache) {
    show('a new request', $cache->stats()['request']['hits'], ini_get('mcproxy.wait') === '7');
    ini_set('mcproxy.wait', '7');
    $scene->plant('list', [1]);
    $scene->amend('list', ['_dc_cost' => 1.5]);
    $cache->set('text', 'set');
    show('items', $cache->get('list'), $scene->item('list')['_dc_cost'], $scene->item('text')['_dc_cache']);
});

Scene::everywhere(fn (Scene $scene, Front $cache) => show('played', $cache->make()::class, $scene->server::class));
?>
--EXPECT--
items: ["mcp1:=:=builder","mcp1:=:=crowd0","mcp1:=:=crowd1","mcp1:=:=test","mcp1:=:=worker"]
But MC, direct:
items: ["builder","crowd0","crowd1","test","worker"]
a new request: 0 false
items: [1] 1.5 "set"
played: "McProxy\\Cache" "McProxy\\Tests\\Memcached"
But MC, twemproxy:
played: "MC" "McProxy\\Tests\\Twemproxy"
But Cache, twemproxy:
played: "McProxy\\Cache" "McProxy\\Tests\\Twemproxy"
But MC, CAS off:
played: "MC" "McProxy\\Tests\\Memcached"
