--TEST--
The timeout is for each wait, so a reply that keeps dripping outlasts it
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\{now, showCall, withTimeout};

require __DIR__ . '/faults.inc';

$server = FaultyServer::before(Memcached::start())->use();
MC::set('a', 'value of a');

$server->on('/^gets? a/', Fault::drip(0.02, 2));
$start = now();
showCall('get', withTimeout(1, fn () => MC::get('a')));
var_dump(now() - $start > 1);
?>
--EXPECT--
get: "value of a"
bool(true)
