--TEST--
Every kind of command can be the first on a connection that needs a login
--FILE--
<?php
use function McProxy\Tests\{connectMemcache, guardedServer, logIn, showCall, waitFor, withTimeout};

require __DIR__ . '/logins.inc';

$server = guardedServer()->use();
logIn(' shop ', " correct-horse\n");
$raw = connectMemcache($server->host, $server->port);

$calls = [
    'get' => fn () => $raw->get('a'),
    'set' => fn () => [$raw->set('a', 'blog other:secret'), $raw->get('a')],
    'large set' => fn () => $raw->set('a', random_bytes(100000)),
    'version' => fn () => $raw->getVersion() !== false,
    'stats' => fn () => $raw->getStats()['auth_errors'],
    'flush' => fn () => $raw->flush(),
];
foreach ($calls as $name => $call) {
    $server->restart();
    showCall($name, $call(), $raw);
}
$server->restart();
showCall('batch', [MC::set(['a' => 'x', 'b' => 'y', 'c' => 'z']), MC::getMulti(['a', 'b', 'c'])]);

$raw->set('count', 1);
logIn('blog', 'other:secret');
$other = new Memcache();
$other->addServer($server->host, $server->port);
showCall('step', $other->increment('count'), $other);
showCall('logged', $log->lines());

$server->pause();
showCall('hung', withTimeout(0.2, fn () => MC::get('a')));
$server->resume();
showCall('after probes', withTimeout(0.2, fn () => waitFor('the server', fn () => MC::get('a'))));
?>
--EXPECTF--
get: false
set: [true,"blog other:secret"]
large set: true
version: true
stats: "0"
flush: true
batch: [%s,{"a":"x","b":"y","c":"z"}]
step: 2
logged: []
hung: false - timed out
after probes: "x"
