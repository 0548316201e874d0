--TEST--
Settings are understood as the peers and Symfony spell them
--FILE--
<?php

use McProxy\Tests\{Memcached, Php};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
$ini = [
    'mcproxy.provides' => 'both',
    'memcached.compression_threshold' => '2K',
    'memcached.item_size_limit' => '1M',
    'memcache.compress_threshold' => 'Off',
];
echo (new Php(ini: $ini))->run(<<<'PHP'
    $client = new Memcached();
    $client->addServer('127.0.0.1', (int) $argv[1]);
    $client->setMulti(['under' => str_repeat('a', 2047), 'over' => str_repeat('a', 2048)]);
    memcache_connect('127.0.0.1', (int) $argv[1])->set('never', str_repeat('a', 30000));
    ini_set('memcache.compress_threshold', '2K');
    $memcache = memcache_connect('127.0.0.1', (int) $argv[1]);
    $memcache->set('under-2K', str_repeat('a', 2047));
    $memcache->set('at-2K', str_repeat('a', 2048));
    var_dump(@ini_set('memcache.compress_threshold', '-2K'), @ini_set('memcache.compress_threshold', '2X'));
    echo $client->getOption(Memcached::OPT_ITEM_SIZE_LIMIT), "\n";
    foreach (['2X', 'lots', '9999999999999G'] as $bad) {
        var_dump(@ini_set('memcached.compression_threshold', $bad));
    }
    PHP, "$server->port");
$keys = ['under', 'over', 'never', 'under-2K', 'at-2K'];
show('compressed', ...array_map(fn ($key) => $server->client()->get($key)->flags !== 0, $keys));

// No server is asked.
function homes(string $list): array|false
{
    return @ini_set('mcproxy.servers', $list) === false
        ? false
        : array_map((new Memcache_Proxy())->findServer(...), array_map(strval(...), range(1, 200)));
}

$expected = homes('127.0.0.1:1:3, 127.0.0.2:2, /none/a.sock');
$lists = [
    'memcached://127.0.0.1:1?weight=3, memcached://127.0.0.2:2, memcached:///none/a.sock',
    'memcached:?host[127.0.0.1:1]=3&host[127.0.0.2:2]&host[/none/a.sock]',
    "127.0.0.1:1:3  127.0.0.2:2\t/none/a.sock",
    '/none/a.sock 127.0.0.2:2, 127.0.0.1 : 1 : 3',
    'memcached://a:b@127.0.0.1:1:3 memcached://a:b@127.0.0.2:2 /none/a.sock',
];
show('the same', count(array_unique($expected)), ...array_map(fn ($list) => homes($list) === $expected, $lists));
show('refused', ...array_map(homes(...), ['memcached://127.0.0.1?weight=0', '127.0.0.1:1 3', '127.0.0.1 11211']));
?>
--EXPECT--
bool(false)
bool(false)
1048576
bool(false)
bool(false)
bool(false)
compressed: false true false false true
the same: 3 true true true true true
refused: false false false
