--TEST--
Under load a node is added and removed: no call fails, and only its share of the keys moves
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{Endpoint, Memcached, Php, Sandbox, Workers};

use function McProxy\Tests\{show, showEveryUse, waitFor};

require __DIR__ . '/services.inc';

$nodes = [Memcached::start(), Memcached::start(), Memcached::start()];
$endpoint = Endpoint::naming($nodes[0], $nodes[1])->use();
showEveryUse('discovered', $endpoint->address());

ini_set('mcproxy.discovery_interval', '0.1');
$homes = fn () => array_map(fn (int $key) => (new Memcache_Proxy())->findServer("key$key"), range(1, 1500));
$homesOn = fn (int $count) => waitFor("$count nodes", function () use ($homes, $count): ?array {
    return count(array_unique($all = $homes())) === $count && $all === $homes() ? $all : null;
});
$stop = Sandbox::path('stop');
$workers = new Workers(4, new Php(ini: ['mcproxy.local_file' => Sandbox::path('host')]));
$workers->begin(<<<'PHP'
    $cache = new McProxy\Cache();
    $memcached = new McProxy\Memcached();
    $memcached->addServer(...$endpoint);
    $wrong = [];
    for ($step = 0; !file_exists($stop); $step++) {
        $key = 'load' . $step % 200;
        $wrong[] = MC::remember($key, 60, fn () => $key) === $key ? MC::lastError() : 'MC';
        $wrong[] = $cache->rememberMulti(["a$key", "b$key"], 60, fn ($keys) => array_combine($keys, $keys), tags: ['t'])
            === ["a$key" => "a$key", "b$key" => "b$key"] ? $cache->lastError() : 'Cache';
        $wrong[] = $memcached->setMulti(["c$key" => 1, "d$key" => 2]) ? null : $memcached->getResultMessage();
        $wrong = array_filter($wrong);
    }
    return array_unique($wrong);
    PHP, ['stop' => $stop, 'endpoint' => preg_split('/:(?=\d+$)/', $endpoint->address())]);

$before = $homesOn(2);
$endpoint->announce(...$nodes);
$moved = array_diff_assoc($homesOn(3), $before);
// Its share is about a third, and depends on the ports.
show('added', array_values(array_unique($moved)) === [$nodes[2]->name()], count($moved) < 1000);
waitFor('the workers to use it', fn () => count(preg_grep('/^cload/', $nodes[2]->client()->keys())) > 10);

$endpoint->announce($nodes[1], $nodes[0]);
show('removed', $homesOn(2) === $before);
$calls = fn () => $nodes[2]->client()->stats()['cmd_set'] + $nodes[2]->client()->stats()['cmd_get'];
waitFor('the workers to leave it', fn () => $calls() === (usleep(500000) ?? $calls()));
$nodes[2]->stop();
usleep(200000);
touch($stop);
show('failures', $workers->results(), preg_grep('/unavailable|nodes/', $log->lines()));
?>
--EXPECT--
discovered: MC, Cache, Memcache, Memcached, memcached sessions, memcache sessions
added: true true
removed: true
failures: [[],[],[],[]] []
