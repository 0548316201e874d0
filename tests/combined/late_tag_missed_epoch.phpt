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
array_map(fn (FaultyServer $server) => $server->always(Fault::close(), '/^(incr|delete) mcp1:=:e\b/'), $servers);
$builder = new Worker();
$cache = new McProxy\Cache();

// For some of these, the value and the tag's marker lie apart from the epoch.
$outcomes = [];
foreach (range(1, 24) as $n) {
    $builder->run(<<<'PHP'
        return (new McProxy\Cache())->remember("k$n", 600, fn ($build) => [checkpoint(), $build->tag("t$n")][0]);
        PHP, compact('n'));
    $isDone = $cache->deleteTags(["t$n"]);
    $builder->proceed('outdated')->result();
    $outcomes[json_encode([$isDone, $cache->get("k$n")])] = true;
}
show('done, and read', array_keys($outcomes));
?>
--EXPECT--
done, and read: ["[false,null]"]
