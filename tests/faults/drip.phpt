--TEST--
A reply that keeps dripping outlasts libmemcached's timeout, which is for each wait, and not the direct transport's
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\{now, showCall, withTimeout};

require __DIR__ . '/faults.inc';

$server = FaultyServer::before(Memcached::start());
foreach (['libmemcached' => $server->clearAddress(), 'direct' => $server->address()] as $transport => $address) {
    ini_set('mcproxy.transport', $transport);
    ini_set('mcproxy.servers', $address);
    MC::set('a', 'value of a');
    $server->on('/^gets? a/', Fault::drip(0.02, 2));
    $start = now();
    showCall($transport, withTimeout(0.5, fn () => MC::get('a')));
    var_dump(now() - $start >= 0.5);
}
?>
--EXPECT--
libmemcached: "value of a"
bool(true)
direct: false - timed out
bool(true)
