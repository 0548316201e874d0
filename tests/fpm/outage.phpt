--TEST--
A worker remembers an outage from one request to the next, and keeps one connection
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Fault, FaultyServer, Fpm, Memcached};

use function McProxy\Tests\patience;

require __DIR__ . '/../support/bootstrap.inc';

$log = ErrorLog::capture();
$server = FaultyServer::before(Memcached::start())->use();
$server->client()->plant('a', 'value of a', 3600);
$fpm = Fpm::start();
$fpm->page('get.php', 'ini_set("mcproxy.timeout", $_GET["timeout"]); echo json_encode(MC::remember("a", 60, fn () => false));');
$answers = fn (float $timeout) => implode(array_unique(array_map(fn () => $fpm->get("/get.php?timeout={$timeout}s")->body, range(1, 20))));

$before = $server->connections();
echo $answers(patience()), ' on ', $server->connections() - $before, " connection\n";

$server->always(Fault::hang())->requests();
echo $answers(0.1), "\n";
var_dump(count(preg_grep('/^gets? a/', $server->requests())), count($log->lines()));
?>
--EXPECT--
"value of a" on 1 connection
false
int(1)
int(1)
