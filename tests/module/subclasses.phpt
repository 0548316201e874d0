--TEST--
Subclasses written for the userland classes load without a notice, and work
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();

class Cache extends MC
{
    public static function get($key = '')
    {
        return parent::get("shop:$key");
    }

    public static function set($key = '', $data = null, $flag = false, $timeout = 60)
    {
        return parent::set("shop:$key", $data, $flag, $timeout);
    }

    public function viaInstance(): mixed
    {
        return self::get('k');
    }
}
show('of MC', Cache::set('k', 5), Cache::get('k'), MC::get('shop:k'), (new Cache())->viaInstance(), Cache::increment('shop:k'));

class CountingProxy extends Memcache_Proxy
{
    public int $reads = 0;

    public function get($key = '', &$flags = null, &$cas = null): mixed
    {
        $this->reads++;
        return parent::get($key, $flags, $cas);
    }
}
$counting = new CountingProxy();
$counting->undeclared = true;
show('of Memcache_Proxy', $counting->get('shop:k'), $counting->reads);

class SessionCache extends Memcache_Proxy
{
    public function __construct(Memcached $server)
    {
        $this->connect($server->host, $server->port);
    }
}
$sessions = new SessionCache($other = Memcached::start());
show('with its own server', $sessions->set('s', 1), MC::get('s'), unserialize($other->client()->get('s')->bytes)['_dc_cache']);
?>
--EXPECT--
of MC: true 5 5 5 6
of Memcache_Proxy: 6 1
with its own server: true false 1
