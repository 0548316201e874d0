--TEST--
An outage's end is logged once for the host, with its length and the writes that were missed
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/checks.inc';

$log = ErrorLog::capture();
$server = Memcached::start()->use();
$php = new Php(ini: ['mcproxy.local_file' => Sandbox::path('store')]);

$server->stop();
$php->run('$cache = new McProxy\Cache(); $cache->set("a", 1); $cache->set("a", 2); $cache->delete("b");');
$server->restart();
$php->run('(new McProxy\Cache())->get("a");');
$php->run('(new McProxy\Cache())->get("b");');
echo implode("\n", $log->lines());
?>
--EXPECTF--
mcproxy: %s is unavailable: connection refused
mcproxy: %s is back after %f s. Keys whose writes it missed: 2
