--TEST--
Pools: a change of the prefix settings or of SERVER_NAME applies at the next call, for MC and for objects
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Worker};

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', '30');
ini_set('mcproxy.local_ttl', '60');
$server = Memcached::start()->use();

$changes = <<<'PHP'
    ini_set('memcache.prefix_static_key', 'one:');
    ini_set('memcache.prefix_static_key', 'two:');
    ini_set('memcache.prefix_host_key', '1');
    $_SERVER['SERVER_NAME'] = strtolower('A.TEST');
    $_SERVER['SERVER_NAME'][0] = 'b';
    $_SERVER = ['SERVER_NAME' => 'www.shop.c.test'];
    ini_set('memcache.prefix_host_key_remove_www', '0');
    ini_set('memcache.prefix_host_key_remove_subdomain', '1');
    $_SERVER = ['HTTP_HOST' => $_SERVER['SERVER_NAME'], 'SERVER_NAME' => 'd.test'];
    $GLOBALS['name'] = &$_SERVER['SERVER_NAME']; $GLOBALS['name'] = 'e.test';
    $GLOBALS['name'] = 'f.test';
    ini_restore('memcache.prefix_static_key');
    $_SERVER = range(1, 9);
    PHP;

$outcomes = [];
foreach ([['mcproxy'], ['memcache', 'mcproxy']] as $extensions) {
    $worker = new Worker(new Php($extensions));
    $worker->run(<<<'PHP'
        $class = class_exists(McProxy\Memcache::class) ? McProxy\Memcache::class : Memcache::class;
        $GLOBALS['objects'] = ['p' => new Memcache_Proxy(), 'r' => new $class()];
        $GLOBALS['objects']['r']->addServer('127.0.0.1', $port);
        MC::get('m');
        PHP, ['port' => $server->port]);
    $outcome = '';
    foreach (explode("\n", $changes) as $change) {
        $before = $server->client()->keys();
        $found = $worker->run($change . <<<'PHP'
            ['p' => $proxy, 'r' => $raw] = $GLOBALS['objects'];
            $found = [$raw->get('r'), MC::get('m'), $proxy->get('p')];
            $raw->set('r', 1) && MC::set('m', 'v') && $proxy->set('p', 'v') && MC::get('m');
            return count(array_filter($found));
            PHP);
        $outcome .= rtrim("$found found, " . implode(' ', array_diff($server->client()->keys(), $before))) . "\n";
    }
    array_map($server->client()->delete(...), $server->client()->keys());
    $outcomes[$outcome] = true;
}
echo implode("Beside pecl/memcache:\n", array_keys($outcomes));
?>
--EXPECT--
0 found, one:m one:p one:r
0 found, two:m two:p two:r
3 found,
0 found, two:a.testm two:a.testp two:a.testr
0 found, two:b.testm two:b.testp two:b.testr
0 found, two:shop.c.testm two:shop.c.testp two:shop.c.testr
0 found, two:www.shop.c.testm two:www.shop.c.testp two:www.shop.c.testr
0 found, two:c.testm two:c.testp two:c.testr
0 found, two:d.testm two:d.testp two:d.testr
0 found, two:e.testm two:e.testp two:e.testr
0 found, two:f.testm two:f.testp two:f.testr
0 found, f.testm f.testp f.testr
0 found, m p r
