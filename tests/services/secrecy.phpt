--TEST--
A password in an address is in no message, statistic, dump, trace or phpinfo()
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
$info = 'phpinfo(INFO_MODULES);';
echo SessionNode::ours('memcache', [], ['memcache.session_save_path' => $address])->run($info);
echo SessionNode::ours('memcached', [], ['session.save_path' => $address])->run($info);
foreach (SessionNode::HANDLERS as $handler) {
    foreach ([$address, "$address:x"] as $path) {
        $php = SessionNode::ours($handler, [], ['session.save_path' => $path]);
        echo $php->run('session_start(); $_SESSION["a"] = 1; session_regenerate_id(true); session_destroy();');
    }
}
$shown = ob_get_clean();
show('shown', array_values(preg_grep('/horse/', explode("\n", $shown))), substr_count($shown, 'refused') > 4);
show('masked', preg_match('/^memcache.session_save_path => \*+ /m', $shown));

// PHP 8.1 cannot keep an argument out of a trace.
ini_set('zend.exception_ignore_args', PHP_VERSION_ID < 80200 ? '1' : '0');
set_error_handler(fn (int $level, string $message) => throw new ErrorException($message));
$calls = [
    fn () => $memcache->setSaslAuthData('shop', 'correct-horse'),
    fn () => memcache_set_sasl_auth_data($memcache, 'shop', 'correct-horse'),
    fn () => (new Memcache())->connect($address, []),
    fn () => (new Memcache_Proxy())->addServer($address, []),
    fn () => (new MemcachePool())->connect($address, []),
    fn () => memcache_connect($address, []),
    fn () => $memcached->addServer($address, []),
    fn () => $memcached->addServers([[$address]]),
    fn () => $memcached->setSaslAuthData([], 'correct-horse'),
    fn () => new McProxy\Cache($address, options: ['password' => 'correct-horse', 'unknown' => 1]),
];
$traced = array_map(function (Closure $call): int {
    try {
        return $call() ? -1 : -2;
    } catch (Throwable $error) {
        return substr_count(json_encode(array_slice($error->getTrace(), 0, -3)), 'horse');
    }
}, $calls);
show('in traces', $traced);
?>
--EXPECT--
shown: [] true
masked: 1
in traces: [0,0,0,0,0,0,0,0,0,0]
