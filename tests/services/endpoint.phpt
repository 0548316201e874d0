--TEST--
One worker asks for its host, nobody waits once a list is known, and the last list stays
--FILE--
<?php

use McProxy\Tests\{Endpoint, Memcached, Php, Sandbox, Worker, Workers};

use function McProxy\Tests\{patience, show, showCall, waitFor};

require __DIR__ . '/services.inc';

$node = Memcached::start();
$endpoint = Endpoint::naming($node)->use();
$host = fn (array $ini = []) => new Php(ini: $ini + ['mcproxy.local_file' => Sandbox::path('host')]);
foreach ([patience() . 's', '3600s'] as $timeout) {
    $stored = (new Workers(16, $host(['mcproxy.timeout' => $timeout])))->run('return MC::set("k", "v");');
    show('16 workers', array_unique($stored), $endpoint->requests());
}

// A call that waited for the endpoint would outlast the test.
$worker = new Worker($host(['mcproxy.discovery_interval' => 0.05, 'mcproxy.timeout' => '3600s']));
$get = fn () => $worker->run('return MC::get("k");');
$get();
$answers = [
    'an error' => "ERROR\r\n",
    'no nodes' => Endpoint::reply(''),
    'no port' => Endpoint::reply('127.0.0.1|127.0.0.1|'),
    'a bad port' => Endpoint::reply('127.0.0.1|127.0.0.1|70000'),
    'a socket' => Endpoint::reply('/nonexistent/socket||0'),
    'one bad node' => Endpoint::reply('127.0.0.1|127.0.0.1|1 127.0.0.1|nonsense|2'),
    'too many' => Endpoint::reply(implode(' ', array_map(fn (int $port) => "127.0.0.1||$port", range(1, 101)))),
];
foreach ($answers as $name => $bytes) {
    $endpoint->answer($bytes)->requests();
    $asked = 0;
    waitFor('two questions', function () use ($endpoint, $get, &$asked): bool {
        return $get() !== 'v' || ($asked += count($endpoint->requests())) >= 2;
    });
    show($name, $get());
}
$endpoint->answer('')->requests();
waitFor('a question', fn () => $get() && $endpoint->requests());
show('hung', array_unique(array_map($get, range(1, 50))));
$endpoint->stop();
show('down', array_unique(array_map(fn () => usleep(5000) ?? $get(), range(1, 50))));
echo implode("\n", $log->lines()), "\n";

ini_set('mcproxy.discovery_interval', '0.05');
showCall('down from the start', MC::get('k'));
showCall('remember', MC::remember('k', 60, fn () => 'built'));
$endpoint->restart();
$endpoint->answer(Endpoint::reply('|127.0.0.1|' . ($node->tlsPort ?? $node->port)));
showCall('back, with no host names', waitFor('the list', fn () => MC::get('k')));

$endpoint = Endpoint::naming()->answer('')->use();
$results = (new Workers(16, $host(['mcproxy.timeout' => 0.3])))->run('return MC::remember("k", 60, fn () => 1);');
show('hung from the start', array_unique($results), count($endpoint->requests()) <= 2);
?>
--EXPECTF--
16 workers: [true] ["config get cluster"]
16 workers: [true] ["config get cluster"]
an error: "v"
no nodes: "v"
no port: "v"
a bad port: "v"
a socket: "v"
one bad node: "v"
too many: "v"
hung: ["v"]
down: ["v"]
mcproxy: %s does not name its nodes, so the last list stays: its answer to "config get cluster" is no list of nodes
down from the start: false - %sconnection refused
remember: "built" - %sconnection refused
back, with no host names: "v"
hung from the start: [1] true
