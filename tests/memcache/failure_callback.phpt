--TEST--
Memcache: the failure callback hears once of each outage, and may use the object
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached, Sandbox};

use function McProxy\Tests\waitFor;

require __DIR__ . '/../support/bootstrap.inc';

ErrorLog::capture();
ini_set('mcproxy.timeout', '30');
$server = Memcached::start();

function open(callable $callback): Memcache
{
    global $server;

    $memcache = new Memcache();
    $memcache->addServer($server->host, $server->port, failure_callback: $callback);
    return $memcache;
}

$memcache = open(function (string $host, int $port, int $udpPort, string $message, int $number) use ($server): void {
    echo 'heard ', json_encode([$host, $port === $server->port, $udpPort, $message !== '', $number]), "\n";
});
foreach ([1, 2] as $outage) {
    $server->restart();
    waitFor('the server', fn () => $memcache->set('k', 1));
    echo 'status ', $memcache->getServerStatus($server->host, $server->port), "\n";
    $server->stop();
    echo json_encode([$memcache->get('k'), $memcache->set('k', 2), $memcache->getServerStatus($server->host, $server->port)]), "\n";
}

echo "-- Another server without a callback leaves it in place\n";
$memcache = open(fn () => print("heard\n"));
$memcache->addServer($server->host, Sandbox::port(), true, 1, 1, -1, false, null);
$memcache->getVersion();

echo "-- It closes the object\n";
$closing = open(function () use (&$closing): void {
    $closing->setFailureCallback(null);
    $closing->close();
});
echo json_encode([$closing->get(['a', 'b']), str_starts_with($closing->lastError(), $server->address())]), "\n";

echo "-- It throws\n";
try {
    open(fn () => throw new RuntimeException('thrown'))->delete('k');
} catch (RuntimeException $exception) {
    echo $exception->getMessage(), "\n";
}

echo "-- It holds the object\n";
$memcache = new Memcache();
$memcache->setFailureCallback(fn () => $memcache);
$reference = WeakReference::create($memcache);
unset($memcache);
gc_collect_cycles();
var_dump($reference->get());
?>
--EXPECT--
status 1
heard ["127.0.0.1",true,0,true,0]
[false,false,0]
status 1
heard ["127.0.0.1",true,0,true,0]
[false,false,0]
-- Another server without a callback leaves it in place
heard
-- It closes the object
[[],true]
-- It throws
thrown
-- It holds the object
NULL
