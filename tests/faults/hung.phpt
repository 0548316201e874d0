--TEST--
A hung server costs one timeout, gets only probes after that, and is used again when it answers one
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\{now, showCall, waitFor};

require __DIR__ . '/faults.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
MC::set('a', 'value of a');
ini_set('mcproxy.timeout', '0.25');
$server->always(Fault::hang())->requests();

$start = now();
showCall('first call', MC::get('a'));
showCall('second call', MC::get('a'));
while (now() < $start + 0.8) {
    MC::get('a');
    MC::set('b', 'x');
    MC::getMulti(['a', 'b']);
    MC::remember('a', 60, fn () => 'built');
    usleep(5000);
}
$requests = $server->requests();
$probes = preg_grep('/^get mcproxy:probe/', $requests);
$retries = floor((now() - $start) / (8 * 0.25));
echo 'only the first call and retries are sent: ', json_encode(count($requests) - count($probes) <= 1 + $retries), "\n";
echo 'probes are paced: ', json_encode(count($probes) <= 5 + (now() - $start) / 0.05), "\n";
echo 'each has its own key: ', json_encode($probes === array_unique($probes)), "\n";
echo str_replace($server->address(), 'server', implode("\n", $log->lines())), "\n";

$server->heal();
showCall('recovered', waitFor('the server', fn () => MC::get('a')));
?>
--EXPECT--
first call: false - timed out
second call: false - timed out (not tried again yet)
only the first call and retries are sent: true
probes are paced: true
each has its own key: true
mcproxy: server is unavailable: timed out
recovered: "value of a"
