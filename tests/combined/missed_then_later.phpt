--TEST--
Repairing a missed write costs no later one, and every call that changes a value counts
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Memcached, Worker};

use function McProxy\Tests\{host, show};

require __DIR__ . '/../cache/helpers.inc';

$real = Memcached::start();
$cut = FaultyServer::before($real);
$start = '$cache = new McProxy\Cache(); $proxy = new Memcache_Proxy();
    $cleared = new McProxy\Cache(namespace: "cleared");';
[$a, $b] = array_map(fn ($server) => new Worker(host(['mcproxy.servers' => $server->address()])), [$cut, $real]);
$a->run($start);
$b->run($start);

// Each is what host A misses, what host B writes later, and how it is read.
$mc = ['MC::set($key, 1);', 'MC::set($key, 7);', 'return MC::get($key) ?: null;'];
$ours = ['$cache->set($key, 1, tags: [$key]);', '$cache->set($key, 7, tags: [$key]);', 'return $cache->get($key);'];
$cases = [
    'MC set' => ['MC::set($key, 2);', ...$mc],
    'MC delete' => ['MC::delete($key);', ...$mc],
    'MC expire' => ['MC::expire($key);', ...$mc],
    'MC replace' => ['$proxy->replace($key, 2);', ...$mc],
    'MC cas' => ['$proxy->cas($key, 2, 0, 600, 1);', ...$mc],
    'MC increment' => ['MC::increment($key);', $mc[0], 'MC::increment($key, 6);', $mc[2]],
    'MC add' => ['MC::add($key, 2);', ...$mc],
    'set' => ['$cache->set($key, 2);', ...$ours],
    'deleteMulti' => ['$cache->deleteMulti([$key, "x", "y"]);', ...$ours],
    'touch' => ['$cache->touch($key, 0);', ...$ours],
    'increment' => ['$cache->increment($key);', $ours[0], '$cache->increment($key, 6);', $ours[2]],
    'a forced rebuild' => ['$cache->remember($key, 600, fn () => 2, early: INF);', ...$ours],
    'add' => ['$cache->add($key, 2);', ...$ours],
    'deleteTags' => ['$cache->deleteTags([$key]);', ...$ours],
    'expireTags' => ['$cache->expireTags([$key]);', ...$ours],
    'clear' => ['$cleared->clear();', '$cleared->set($key, 1);', '$cleared->set($key, 7);', 'return $cleared->get($key);'],
];
$play = function (Worker $worker, int $part, array $variants) use ($cases) {
    foreach ($cases as $name => $case) {
        foreach ($variants as $variant) {
            $results[$name][] = $worker->run($case[$part], ['key' => "$name $variant"]);
        }
    }
    return $results;
};

$play($b, 1, ['left', 'rewritten']);
$cut->refuse();
$play($a, 0, ['left', 'rewritten']);
sleep(3);
$play($b, 2, ['rewritten']);
$b->run('$cleared->remember("built", 600, fn () => $cleared->get("clear left"));');
$cut->heal();

$seenByA = $play($a, 3, ['left', 'rewritten']);
foreach ($play($b, 3, ['left', 'rewritten']) as $name => $seenByB) {
    show($name, $seenByA[$name], $seenByB);
}
show('What was built from a value that should have gone', $b->run('return $cleared->get("built");'));
?>
--EXPECT--
MC set: [null,7] [null,7]
MC delete: [null,7] [null,7]
MC expire: [null,7] [null,7]
MC replace: [null,7] [null,7]
MC cas: [null,7] [null,7]
MC increment: [1,7] [1,7]
MC add: [1,7] [1,7]
set: [null,7] [null,7]
deleteMulti: [null,7] [null,7]
touch: [null,7] [null,7]
increment: [null,7] [null,7]
a forced rebuild: [null,7] [null,7]
add: [1,7] [1,7]
deleteTags: [null,7] [null,7]
expireTags: [null,7] [null,7]
clear: [null,7] [null,7]
What was built from a value that should have gone: null
