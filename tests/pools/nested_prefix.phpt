--TEST--
Pools: user code that visits another site in the middle of a call leaves the later keys under the caller's prefix
--INI--
memcache.prefix_host_key=1
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

class Visitor
{
    public function __toString(): string
    {
        $_SERVER['SERVER_NAME'] = 'b.';
        MC::set('mine', 'of b');
        $_SERVER['SERVER_NAME'] = 'a.';
        return 'missing';
    }

    public function __serialize(): array
    {
        return [(string) $this];
    }
}

$server = Memcached::start()->use();
$_SERVER['SERVER_NAME'] = 'a.';
$proxy = new Memcache_Proxy();
$raw = memcache_connect($server->host, $server->port);

$proxy->set(['first' => new Visitor(), 'mine' => 'of a']);
$raw->set(['raw-first' => new Visitor(), 'raw' => 'of a']);
$keys = $server->client()->keys();
sort($keys);
show('stored', $keys);
show('read', $proxy->get([new Visitor(), 'mine']), $raw->get([new Visitor(), 'raw']));
?>
--EXPECT--
stored: ["a.first","a.mine","a.raw","a.raw-first","b.mine"]
read: {"mine":"of a"} {"a.raw":"of a"}
