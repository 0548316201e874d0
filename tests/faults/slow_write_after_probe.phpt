--TEST--
A write that ends a back-off has its whole timeout, not the probe's
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\{show, showCall, waitFor};

require __DIR__ . '/faults.inc';

$server = FaultyServer::before(Memcached::start())->use();
MC::set('a', 'value of a');
ini_set('mcproxy.timeout', getenv('MCPROXY_CHECKER') ? '3' : '0.8');
$server->on('/^gets? a/', Fault::hang())->always(Fault::late(0.2), '/^set /')->requests();

showCall('stalled', MC::get('a'));
waitFor('a write', fn () => MC::set('b', 'value of b'));
$requests = $server->requests();
show('probed, and writes sent', (bool) preg_grep('/mcproxy:probe/', $requests), count(preg_grep('/^set b /', $requests)));
?>
--EXPECT--
stalled: false - timed out
probed, and writes sent: true 1
