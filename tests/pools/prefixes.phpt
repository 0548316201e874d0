--TEST--
Pools: the memcache.prefix_* settings name and place keys as in pecl/memcache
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
$servers = [Memcached::start(), Memcached::start()];
$ports = array_column($servers, 'port');

/** The keys on each server after a script has written some. */
function stored(array $extensions, array $ini, ?string $site): array
{
    global $servers, $ports;

    $worker = new Worker(new Php($extensions, $ini));
    $worker->run(<<<'PHP'
        $_SERVER['SERVER_NAME'] = $site;
        $memcache = new #[AllowDynamicProperties] class extends Memcache {
        };
        array_map(fn (int $port) => $memcache->addServer('127.0.0.1', $port), $ports);
        $memcache->set(array_fill_keys([...range('a', 'z'), str_repeat('z', 250)], 1));
        PHP, compact('site', 'ports'));
    $worker->close();

    $take = fn (Memcached $server) => array_filter($server->client()->keys(), $server->client()->delete(...));
    return array_map($take, $servers);
}

$byHost = ['memcache.prefix_host_key' => 1];
$twoLabels = $byHost + ['memcache.prefix_host_key_remove_subdomain' => 1];
foreach (
    [
        [['memcache.prefix_static_key' => 'my site:'], 'www.example.org'],
        [$byHost, 'www.example.org'],
        [$byHost, 'WWW.Example.org'],
        [$byHost, null],
        [$byHost + ['memcache.prefix_host_key_remove_www' => 0], 'www.example.org'],
        [$byHost + ['memcache.prefix_static_key' => 'app:'], 'shop.example.org'],
        [$twoLabels, 'a.b.example.org'],
        [$twoLabels, 'localhost'],
    ] as [$ini, $site]
) {
    $theirs = stored(['memcache'], $ini, $site);
    $ours = stored(['mcproxy'], $ini, $site);
    echo min(array_merge(...$ours)), ': ', $ours === $theirs ? 'same' : json_encode($theirs), "\n";
}

ini_set('memcache.prefix_static_key', 'site:');
$servers[0]->use();
MC::set('n', 1);
echo MC::increment('n'), json_encode(MC::getMulti(['n'])), json_encode($servers[0]->client()->keys()), "\n";
?>
--EXPECT--
my_site:a: same
example.orga: same
Example.orga: same
a: same
www.example.orga: same
app:shop.example.orga: same
example.orga: same
localhosta: same
2{"n":2}["site:n","site:n_increment"]
