--TEST--
A change of mcproxy.servers moves MC at its next call, and a bad list never falls back on another server
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached, Php};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

[$first, $second] = [Memcached::start(), Memcached::onIpv6()];
$first->client()->plant('k', 'first');
$second->client()->plant('k', 'second');

$first->use();
$proxy = new Memcache_Proxy();
show('at first', MC::get('k'));
$second->use();
show('changed', MC::get('k'), $proxy->get('k'));
show('inside a builder', MC::remember('built', 60, fn () => $first->use() ? MC::get('k') : null), MC::get('built'));
show('bad, by ini_set', ini_set('mcproxy.servers', '127.0.0.1:port'), MC::get('k'));

$log = ErrorLog::capture();
foreach (["{$first->address()}, 127.0.0.1:port", ','] as $list) {
    $output = (new Php(ini: ['mcproxy.servers' => $list, 'display_startup_errors' => 0]))->run(<<<PHP
        define('MEMCACHE_HOST', '$first->host');
        define('MEMCACHE_PORT', $first->port);
        echo json_encode([MC::get('k'), MC::set('k', 1)]), ' ', MC::lastError();
        PHP);
    echo 'bad, in php.ini: ', strstr($output, '[false'), "\n";
}
?>
--EXPECTF--
at first: "first"
changed: "second" "first"
inside a builder: "first" false

Warning: Bad entry "127.0.0.1:port" in mcproxy.servers: %s
bad, by ini_set: false "first"
bad, in php.ini: [false,false] Bad entry "127.0.0.1:port" in mcproxy.servers: %s
bad, in php.ini: [false,false] mcproxy.servers names no server
