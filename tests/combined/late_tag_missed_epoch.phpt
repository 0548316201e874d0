--TEST--
An invalidation that misses only the epoch's server still voids, for its own host, a build that names the tag late
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Fault, FaultyServer, Memcached, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

ErrorLog::capture();
$servers = [FaultyServer::before(Memcached::start()), FaultyServer::before(Memcached::start())];
$servers[0]->use($servers[1]);
array_map(fn (FaultyServer $server) => $server->always(Fault::close(), '/^(incr|delete|cas) mcp1:=:e\b/'), $servers);
$builder = new Worker();
$cache = new McProxy\Cache();

// For some of these, the value and the tag's marker lie apart from the epoch. A read that comes before the build's end
// repairs the invalidation while the marker is missing.
foreach (['no read between' => false, 'a read between' => true] as $case => $isRead) {
    $outcomes = [];
    foreach (range(1, 24) as $n) {
        $name = "$case $n";
        $cache->set("old $name", 'old', 600, tags: [$name]);
        $builder->run(<<<'PHP'
            return (new McProxy\Cache())->remember($name, 600, fn ($build) => [checkpoint(), $build->tag($name)][0]);
            PHP, compact('name'));
        $isDone = $cache->deleteTags([$name]);
        $old = $isRead ? $cache->get("old $name") : null;
        $builder->proceed('outdated')->result();
        $outcomes[json_encode([$isDone, $old, $cache->get($name)])] = true;
    }
    show($case, array_keys($outcomes));
}

// A build that is put off counts from then, however much later it runs.
foreach ($names = array_map(fn (int $n) => "put off $n", range(1, 24)) as $name) {
    $cache->set("old $name", 'old', 600, tags: [$name]);
    $builder->run(<<<'PHP'
        $cache = new McProxy\Cache();
        $cache->set($name, 'stale');
        $cache->expire($name);
        $cache->remember($name, 600, fn ($build) => ['outdated', $build->tag($name)][0], defer: true, lease: 600);
        PHP, compact('name'));
    $cache->deleteTags([$name]);
    $cache->get("old $name");
}
sleep(2);
$builder->run('McProxy\Cache::endRequest();');
show('put off', in_array('outdated', $cache->getMulti($names), true));
?>
--EXPECT--
no read between: ["[false,null,null]"]
a read between: ["[false,null,null]"]
put off: false
