--TEST--
Several hung servers cost one timeout each, however long those take together
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\{keyOn, now, show};

require __DIR__ . '/faults.inc';

$real = Memcached::start();
$servers = array_map(fn () => FaultyServer::before($real)->always(Fault::hang()), range(1, 4));
$servers[0]->use(...array_slice($servers, 1));
$keys = array_map(keyOn(...), $servers);
ini_set('mcproxy.timeout', '0.2');

$start = now();
for ($call = 0; $call < 50; $call++) {
    MC::get($keys[$call % 4]);
}
$allowed = ceil((now() - $start) / (8 * 0.2));
show('within the allowance', ...array_map(fn ($server) => count(preg_grep('/^gets? key/', $server->requests())) <= $allowed, $servers));
show('outages logged', count($log->lines()));
?>
--EXPECT--
within the allowance: true true true true
outages logged: 4
