--TEST--
Error replies between good ones, as from a proxy that has lost a server, are logged as one outage
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\{now, showCall};

require __DIR__ . '/faults.inc';

$server = FaultyServer::before(Memcached::start())->use();
MC::set('a', 'value of a');
$server->always(Fault::reply("SERVER_ERROR Connection refused\r\n"), '/^gets? lost/');

$start = now();
for ($round = 0; $round < 50; $round++) {
    MC::get('lost');
    MC::get('a');
}
$lines = count($log->lines());
// An outage has a line for its start and one for its end.
var_dump($lines >= 1, $lines <= 2 * ceil((now() - $start) / 1.5));
showCall('lost', MC::get('lost'));
?>
--EXPECT--
bool(true)
bool(true)
lost: false - SERVER ERROR, Connection refused
