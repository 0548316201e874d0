--TEST--
Workers that all repair one missed clear() still take a lock one at a time
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Fault, FaultyServer, Memcached, Worker, Workers};

use function McProxy\Tests\{host, show};

require __DIR__ . '/../cache/helpers.inc';

ErrorLog::capture();
$server = FaultyServer::before(Memcached::start())->use();
$clearer = new Worker($host = host());
$workers = new Workers(8, $host);
$open = '$cache = new McProxy\Cache(namespace: "round $round");';

// All read the marker before any has written it.
$server->always(Fault::late(0.02), '/^gets? /');
$server->always(Fault::reply("SERVER_ERROR busy\r\n"), '/^delete /');
$outcomes = [];
foreach (range(1, 8) as $round) {
    $isCleared = $clearer->run("$open \$round % 2 && \$cache->set('k', 1); return \$cache->clear();", compact('round'));
    $taken = $workers->run("$open \$lock = \$cache->lock('job', 600); return \$lock->acquire();", compact('round'));
    $outcomes[json_encode([$isCleared, array_sum($taken)])] = true;
}
show('cleared, and holders', array_keys($outcomes));
?>
--EXPECT--
cleared, and holders: ["[false,1]"]
