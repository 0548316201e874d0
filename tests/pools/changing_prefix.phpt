--TEST--
Pools: a change of the prefix settings or of SERVER_NAME applies at the next call, but an object keeps its static key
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
        ini_set('memcache.prefix_static_key', 'own:');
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
0 found, one:m own:p own:r
2 found, two:m
3 found,
0 found, own:a.testp own:a.testr two:a.testm
0 found, own:b.testp own:b.testr two:b.testm
0 found, own:shop.c.testp own:shop.c.testr two:shop.c.testm
0 found, own:www.shop.c.testp own:www.shop.c.testr two:www.shop.c.testm
0 found, own:c.testp own:c.testr two:c.testm
0 found, own:d.testp own:d.testr two:d.testm
0 found, own:e.testp own:e.testr two:e.testm
0 found, own:f.testp own:f.testr two:f.testm
2 found, f.testm
2 found, m
