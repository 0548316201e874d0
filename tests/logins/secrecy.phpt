--TEST--
The password is sent only when asked for, is never stored, and is never shown
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached, Php, Process};

use function McProxy\Tests\{connectMemcache, logIn, show, showCall};

use const McProxy\Tests\PASSWORD;

require __DIR__ . '/logins.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
logIn();

MC::set('a', 'x');
$raw = connectMemcache($server->host, $server->port);
$raw->getVersion();
show('not asked', preg_grep('/login/', $server->requests()), $real->client()->keys());

logIn('asked');
$server->on('/^get /', Fault::reply("CLIENT_ERROR unauthenticated\r\n"));
showCall('asked by a server that stores it', MC::get('a'));
show('sent', array_values(preg_grep('/login/', $server->requests())), $real->client()->get('mcproxy:login'));

logIn('quoted');
$server->on('/^get /', Fault::reply("CLIENT_ERROR unauthenticated\r\n"));
$server->on('/^set /', Fault::reply('SERVER_ERROR bad ' . PASSWORD . "\r\n"));
showCall('quoted by the server', MC::get('a'));

ob_start();
phpinfo(INFO_MODULES);
var_dump($raw, new Memcache_Proxy(), MC::stats(), $log->lines());
$shown = ob_get_clean();
show('phpinfo, dumps and log', str_contains($shown, PASSWORD));

$info = Php::outcome(new Process([...(new Php())->command(PHP_BINARY), '--ri', 'mcproxy']));
show('in php.ini', array_values(preg_grep('/password/', explode("\n", $info))));
?>
--EXPECT--
not asked: [] ["a"]
asked by a server that stores it: "x"
sent: ["set mcproxy:login 0 2592001 19"] null
quoted by the server: false - the server refused the user name or password
phpinfo, dumps and log: false
in php.ini: ["mcproxy.password => ******** => ********"]
