--TEST--
A hung server costs one timeout per back-off period, and is used again within two seconds
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\{now, showCall, sleepUntil, waitFor};

require __DIR__ . '/faults.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
MC::set('a', 'value of a');
ini_set('mcproxy.timeout', '0.25');
$server->always(Fault::hang())->requests();

$start = now();
showCall('first call', MC::get('a'));
showCall('second call', MC::get('a'));
for ($calls = 0; now() < $start + 2; $calls += 4) {
    MC::get('a');
    MC::set('b', 'x');
    MC::getMulti(['a', 'b']);
    MC::remember('a', 60, fn () => 'built');
    usleep(5000);
}
$periods = ceil((now() - $start) / 1.5);
var_dump($calls > 4 * $periods, count($server->requests()) <= $periods);
echo str_replace($server->address(), 'server', implode("\n", $log->lines())), "\n";

$server->heal();
sleepUntil(now() + 1.6);
MC::get('a');
var_dump(count($server->requests()));
showCall('recovered', waitFor('the server', fn () => MC::get('a')));
?>
--EXPECT--
first call: false - timed out
second call: false - timed out (not tried again yet)
bool(true)
bool(true)
mcproxy: server is unavailable: timed out
int(1)
recovered: "value of a"
