--TEST--
Pools: a multi-get is one request to each server, sent before any reply is awaited
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Memcached, Worker};

use function McProxy\Tests\waitFor;

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', '150s');
$memcached = Memcached::start();
$servers = array_map(fn () => FaultyServer::before($memcached), range(0, 2));
$servers[0]->use($servers[1], $servers[2]);

$worker = new Worker();
$worker->run(<<<'PHP'
    $raw = new Memcache();
    array_map(fn (int $port) => $raw->addServer('127.0.0.1', $port), $ports);
    $values = fn (string $stem) => array_fill_keys(array_map(fn (int $n) => "$stem$n", range(1, 100)), 'v');
    $raw->set($values('raw'));
    (new Memcache_Proxy())->set($values('mc'));
    PHP, ['ports' => array_column($servers, 'port')]);

foreach (['$raw->get(array_keys($values("raw")))', 'MC::getMulti(array_keys($values("mc")))'] as $call) {
    // Whichever server is asked first, it takes its turn at being silent.
    foreach ($servers as $silent) {
        array_map(fn (FaultyServer $server) => $server->requests(), $servers);
        $silent->pause();
        $worker->begin("return count($call);");

        $requests = 0;
        foreach (array_filter($servers, fn (FaultyServer $server) => $server !== $silent) as $server) {
            $requests += count(waitFor('a request', $server->requests(...)));
        }
        $silent->resume();
        echo $worker->result(), ' values by ', $requests + count($silent->requests()), " requests\n";
    }
}
?>
--EXPECT--
100 values by 3 requests
100 values by 3 requests
100 values by 3 requests
100 values by 3 requests
100 values by 3 requests
100 values by 3 requests
