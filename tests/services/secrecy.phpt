--TEST--
A password in an address is in no message, statistic, dump or phpinfo()
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{Memcached, SessionNode};

use function McProxy\Tests\show;

require __DIR__ . '/services.inc';

$server = Memcached::withSasl('shop', 'another');
$address = "memcached://shop:correct-horse@{$server->address()}";
ini_set('mcproxy.login', 'sasl');
ini_set('mcproxy.servers', $address);

ob_start();
$cache = new McProxy\Cache($address);
$memcache = new Memcache();
$memcache->addServer("memcached://shop:correct-horse@$server->host", $server->port);
$memcached = new McProxy\Memcached();
$memcached->addServer("memcached://shop:correct-horse@$server->host", $server->port);
var_dump(MC::get('k'), MC::lastError(), $cache->get('k'), $cache->lastError(), $cache, MC::stats());
var_dump($memcache->get('k'), $memcache->getExtendedStats(), $memcache->findServer('k'), $memcache->lastError());
var_dump($memcached->get('k'), $memcached->getServerList(), $memcached->getServerByKey('k'), $memcached->getStats());
var_dump($memcached->getLastErrorMessage(), $memcached->getLastDisconnectedServer(), $log->lines());
ini_set('mcproxy.servers', "$address:x");
(new ReflectionExtension('mcproxy'))->info();
foreach (SessionNode::HANDLERS as $handler) {
    foreach ([$address, "$address:x"] as $path) {
        $php = SessionNode::ours($handler, [], ['session.save_path' => $path]);
        echo $php->run('session_start(); $_SESSION["a"] = 1; session_regenerate_id(true); session_destroy();');
    }
}
$shown = ob_get_clean();
show('shown', array_values(preg_grep('/horse/', explode("\n", $shown))), substr_count($shown, 'refused') > 4);
?>
--EXPECT--
shown: [] true
