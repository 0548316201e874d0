--TEST--
A hung server gets only probes from remember() after one timeout, and from other calls after four seconds
--DESCRIPTION--
Without the host store, which would stand in for the server and delete the keys of failed writes. See tests/host.
--INI--
mcproxy.local_size=0
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\{now, show, showCall, sleepUntil, waitFor};

require __DIR__ . '/faults.inc';

$server = FaultyServer::before(Memcached::start())->use();
MC::set('a', 'value of a');
ini_set('mcproxy.timeout', getenv('MCPROXY_CHECKER') ? '1' : '0.5');
$server->always(Fault::hang())->requests();
$remember = fn () => MC::remember('a', 60, fn () => 'built');

$start = now();
showCall('first call', MC::get('a'));
$silentAt = now() - ini_get('mcproxy.timeout');
showCall('remember', $remember());
showCall('a write in the pause', MC::set('b', 'x'));
while (now() < $start + 3) {
    $remember();
    usleep(20000);
}
// A binary request looks for the cause of the silence.
$requests = array_diff($server->requests(), ['binary']);
$probes = preg_grep('/^get mcproxy:probe/', $requests);
show('sent in the pause', array_values(preg_replace('/^(get|set)s? (\w+).*/', '$1 $2', array_diff($requests, $probes))));
show('probes are paced', count($probes) >= 1, count($probes) <= 4 + (now() - $start) / 0.1);
show('each has its own key', $probes === array_unique($probes));

sleepUntil($silentAt + 4);
showCall('after four seconds', MC::get('a'));
showCall('a write', MC::set('b', 'x'));
showCall('a batch', MC::getMulti(['a', 'b']));
show('sent beside probes', preg_grep('/^get mcproxy:probe/', $server->requests(), PREG_GREP_INVERT));
echo str_replace($server->address(), 'server', implode("\n", $log->lines())), "\n";

// The write that ends the back-off has its whole timeout, not the probe's.
$server->heal();
$server->always(Fault::late(0.15), '/^set /');
waitFor('a write', fn () => MC::set('b', 'value of b'));
show('writes sent', count(preg_grep('/^set b /', $server->requests())));
showCall('recovered', $remember());
?>
--EXPECT--
first call: false - timed out
remember: "built" - timed out (not tried again yet)
a write in the pause: false - timed out
sent in the pause: ["get a","set b"]
probes are paced: true true
each has its own key: true
after four seconds: false - timed out (not tried again yet)
a write: false - timed out (not tried again yet)
a batch: [] - timed out (not tried again yet)
sent beside probes: []
mcproxy: server is unavailable: timed out
writes sent: 1
recovered: "value of a"
