--TEST--
Beside pecl/memcache, its functions take our objects too, and its classes and sessions stay its own
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php};

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', '30');
$server = Memcached::start()->use();

foreach ([['memcache', 'mcproxy'], ['mcproxy', 'memcache']] as $extensions) {
    $server->client()->request("flush_all\r\n");
    echo (new Php($extensions))->run(<<<'PHP'
        [, $host, $port] = $argv;
        ini_set('session.save_handler', 'memcache');
        session_save_path("tcp://$host:$port");
        session_id('visitor');
        session_start(['use_cookies' => 0, 'cache_limiter' => '']);
        $_SESSION['page'] = MC::remember('page', 60, fn () => 'built');
        session_write_close();
        $_SESSION = [];
        session_start();
        echo json_encode($_SESSION), "\n";

        // Its release 4.0.5.2 raises a deprecation here.
        $theirs = @memcache_connect($host, (int) $port);
        $owners = [new ReflectionObject($theirs), new ReflectionClass('MemcachePool'), new ReflectionFunction('memcache_get')];
        echo json_encode(array_map(fn ($it) => $it->getExtensionName(), $owners)), "\n";
        echo json_encode([memcache_set($theirs, 'n', 1), is_resource($theirs->connection)]), "\n";

        $ours = new McProxy\Memcache();
        echo json_encode([memcache_add_server($ours, $host, (int) $port), memcache_increment($ours, 'n')]), "\n";
        echo memcache_get($ours, 'visitor'), "\n";

        // The functions pass by a class's own methods, so the proxy gives the envelope, as the userland one did.
        $proxy = new Memcache_Proxy();
        echo json_encode([memcache_get($proxy, 'page')['_dc_cache'], memcache_get(...)($proxy, 'n')]), "\n";
        PHP, $server->host, (string) $server->port);
}
?>
--EXPECT--
{"page":"built"}
["memcache","memcache","memcache"]
[true,true]
[true,2]
page|s:5:"built";
["built",2]
{"page":"built"}
["memcache","memcache","memcache"]
[true,true]
[true,2]
page|s:5:"built";
["built",2]
