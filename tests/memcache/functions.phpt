--TEST--
The memcache_*() functions and MemcachePool, without pecl/memcache
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached, Sandbox};

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', '30');
ErrorLog::capture();
$server = Memcached::start();

$m = memcache_connect($server->host, $server->port);
echo json_encode([$m::class, get_parent_class($m), count(preg_grep('/^memcache_/', get_extension_funcs('mcproxy'))), MEMCACHE_HAVE_SESSION]), "\n";
echo json_encode([memcache_set($m, 'k', 1, MEMCACHE_USER1), memcache_get($m, 'k', $flags), $flags]), "\n";
echo json_encode([memcache_get($m, 'k', cas: $cas), memcache_cas($m, 'k', 2, cas: $cas), $m->get('k')]), "\n";
echo json_encode([@memcache_pconnect($server->host, Sandbox::port()), @memcache_debug(true)]), "\n";

class Site extends Memcache
{
    public function connect($host, $port = null, $timeout = null)
    {
        return memcache_add_server($this, $host, $port);
    }

    public function get(array|string $key, mixed &$flags = null, mixed &$cas = null): mixed
    {
        return 'site: ' . memcache_get($this, $key);
    }
}
$site = new Site();
echo json_encode([$site->connect($server->host, $server->port), $site->get('k')]), "\n";

$pool = new MemcachePool();
echo json_encode([$pool->connect($server->host, $server->port, 0, true, 3), $pool->get('k'), memcache_get($pool, 'k')]), "\n";
$pool = new MemcachePool();
echo json_encode([$pool->addServer($server->host, $server->port, 0, true, 1, 1, -1, false), $pool->get('k')]), "\n";
echo json_encode(array_values(array_diff(get_class_methods($m), get_class_methods($pool)))), "\n";

foreach ([fn () => memcache_get(new stdClass(), 'k'), fn () => memcache_get(false, 'k'), fn () => memcache_close()] as $call) {
    try {
        $call();
    } catch (TypeError $error) {
        echo $error->getMessage(), "\n";
    }
}
?>
--EXPECTF--
["Memcache","MemcachePool",24,0]
[true,1,66304]
[1,true,2]
[false,false]
[true,"site: 2"]
[true,2,2]
[true,false]
["pconnect"]
memcache_get(): Argument #1 ($memcache) must be of type MemcachePool, stdClass given
memcache_get(): Argument #1 ($memcache) must be of type MemcachePool, %s given
memcache_close() expects exactly 1 argument, 0 given
