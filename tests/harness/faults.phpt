--TEST--
Test support: what a client sees of each fault, and whether the request was applied
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\now;

require __DIR__ . '/../support/bootstrap.inc';

$real = Memcached::start();
$proxy = FaultyServer::before($real);

$faults = [
    'late' => Fault::late(0.05),
    'drip' => Fault::drip(0.02),
    'cut' => Fault::cut(2),
    'reply' => Fault::reply("ERROR\r\n"),
    'dropReply' => Fault::dropReply(),
    'close' => Fault::close(),
    'hang' => Fault::hang(),
    'refuse' => Fault::refuse(),
];
foreach ($faults as $name => $fault) {
    $real->client()->set('n', '100');
    $proxy->on('/^incr/', $fault);
    $socket = stream_socket_client($proxy->uri());
    stream_set_timeout($socket, 0, $name === 'hang' ? 100000 : 10000000);
    $start = now();
    fwrite($socket, "incr n 1\r\n");
    echo "$name: ", json_encode(fgets($socket)), ' ', $real->client()->get('n')->bytes;
    echo now() - $start < $fault->delay ? " too early\n" : "\n";
}

var_dump(count($proxy->requests()), $proxy->connections(), @stream_socket_client($proxy->uri()));
$proxy->heal();
echo $proxy->client()->get('n')->bytes, "\n";
?>
--EXPECT--
late: "101\r\n" 101
drip: "101\r\n" 101
cut: "10" 101
reply: "ERROR\r\n" 100
dropReply: false 101
close: false 100
hang: false 100
refuse: false 100
int(8)
int(8)
bool(false)
100
