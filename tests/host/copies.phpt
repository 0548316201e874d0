--TEST--
Every write shows in all workers at once, and a slow read does not bring the old copy back
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached, Worker};

use function McProxy\Tests\{host, show, waitFor};

require __DIR__ . '/host.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
$host = host(['mcproxy.local_ttl' => 600]);
[$first, $second, $writer] = [new Worker($host), new Worker($host), new Worker($host)];
$get = 'return MC::get("hot");';

// A worker that keeps no copies has to outdate them all the same.
$writer->run('ini_set("mcproxy.local_ttl", "0"); $proxy = new Memcache_Proxy();');
$writes = [
    'MC::set("hot", 2)',
    'MC::increment("hot", 2)',
    'MC::delete("hot")',
    'MC::expire("hot")',
    '$proxy->replace("hot", 4)',
    '$proxy->set(["hot" => 5, "other" => 5])',
    '$proxy->flush()',
];
foreach ($writes as $write) {
    $writer->run('MC::set("hot", 1);');
    $first->run($get);
    $server->requests();
    $before = [$second->run($get), count($server->requests())];
    $writer->run("$write;");
    show($write, $before, $second->run($get));
}

$writer->run('MC::set("hot", "old");');
$server->on('/^get hot/', Fault::late(0.3));
$server->requests();
$first->begin($get);
waitFor('the slow read', fn () => preg_grep('/^get hot/', $server->requests()));
$first->pause();
$writer->run('MC::set("hot", "new");');
$first->resume();
show('The slow read, and those after it', $first->result(), $second->run($get), $first->run($get));
?>
--EXPECT--
MC::set("hot", 2): [1,0] 2
MC::increment("hot", 2): [1,0] 3
MC::delete("hot"): [1,0] false
MC::expire("hot"): [1,0] false
$proxy->replace("hot", 4): [1,0] 4
$proxy->set(["hot" => 5, "other" => 5]): [1,0] 5
$proxy->flush(): [1,0] false
The slow read, and those after it: "old" "new" "new"
