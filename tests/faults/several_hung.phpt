--TEST--
Several hung servers cost remember() one timeout each, however long those take together
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\{keyOn, show};

require __DIR__ . '/faults.inc';

$real = Memcached::start();
$servers = array_map(fn () => FaultyServer::before($real)->always(Fault::hang()), range(1, 4));
$servers[0]->use(...array_slice($servers, 1));
$keys = array_map(fn ($server) => keyOn($server), $servers);
ini_set('mcproxy.timeout', '0.1');

for ($call = 0; $call < 50; $call++) {
    MC::remember($keys[$call % 4], 60, fn () => 'built');
}
show('reads sent', ...array_map(fn ($server) => count(preg_grep('/^gets? key/', $server->requests())), $servers));
show('outages logged', count($log->lines()));
?>
--EXPECT--
reads sent: 1 1 1 1
outages logged: 4
