--TEST--
Cache: an outage is a miss, builds go through the host, and invalidations are repaired
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\{FaultyServer, Memcached, Worker};

use function McProxy\Tests\{host, show};

require __DIR__ . '/helpers.inc';

$server = FaultyServer::before(Memcached::start())->use();
$cache = new Cache();
$server->refuse();

$calls = ['get' => ['k', 'default'], 'getMulti' => [['k']], 'has' => ['k'], 'set' => ['k', 1], 'setMulti' => [['k' => 1], 60, ['t']],
    'add' => ['k', 1], 'touch' => ['k', 1], 'increment' => ['k'], 'delete' => ['k'], 'deleteMulti' => [['k']], 'expire' => ['k'],
    'deleteTags' => [['t']], 'expireTags' => [['t']], 'clear' => [], 'remember' => ['r', 60, fn () => 'built']];
foreach ($calls as $method => $arguments) {
    show($method, $cache->$method(...$arguments), $cache->lastError() !== null);
}

[$one, $two] = [new Worker($host = host()), new Worker($host)];
array_map(fn ($worker) => $worker->run('$cache = new McProxy\Cache();'), [$one, $two]);
$remember = fn ($worker, $value) => $worker->run('return $cache->remember("k", 60, fn () => $value, tags: ["t"]);', compact('value'));

foreach (['delete("k")', 'set("k", "lost")', 'expire("k")', 'deleteTags(["t"])', 'expireTags(["t"])', 'clear()'] as $call) {
    $server->heal();
    $one->run('while (!$cache->set("k", "old", tags: ["t"])) usleep(2000);');
    $server->refuse();
    $during = [$remember($one, 'first'), $remember($two, 'second'), $one->run("\$cache->$call;") ?? $remember($two, 'third')];
    $server->heal();
    show($call, $during, $two->run('while (($value = $cache->get("k")) === null && $cache->lastError()) usleep(2000); return $value;'));
}

$server->refuse();
foreach (['deleteTags(["t"])', 'clear()'] as $call) {
    $one->run('$cache->delete("k");');
    $one->begin('return $cache->remember("k", 60, fn () => checkpoint(), tags: ["t"]);')->result();
    $two->run("\$cache->$call;");
    show("$call during a build on the host", $one->proceed('overtaken')->result(), $remember($two, 'next'));
}
?>
--EXPECT--
get: "default" true
getMulti: [] true
has: false true
set: false true
setMulti: false true
add: false true
touch: false true
increment: false true
delete: false true
deleteMulti: false true
expire: false true
deleteTags: false true
expireTags: false true
clear: false true
remember: "built" true
delete("k"): ["first","first","third"] null
set("k", "lost"): ["first","first","third"] null
expire("k"): ["first","first","third"] null
deleteTags(["t"]): ["first","first","third"] null
expireTags(["t"]): ["first","first","third"] null
clear(): ["first","first","third"] null
deleteTags(["t"]) during a build on the host: "overtaken" "next"
clear() during a build on the host: "overtaken" "next"
