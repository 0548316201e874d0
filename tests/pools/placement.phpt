--TEST--
Pools: pecl/memcache and mcproxy find each other's keys on three weighted servers, in every set-up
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
$servers = [Memcached::start(), Memcached::start(), Memcached::start()];
$pool = [[$servers[0]->host, $servers[0]->port, 1], ['localhost', $servers[1]->port, 2], ["tcp://{$servers[2]->host}", $servers[2]->port, 5]];
ini_set('mcproxy.servers', implode(', ', array_map(fn (array $server) => implode(':', $server), $pool)));

// Bytes above 127, spaces and overlong keys all bear on the hash.
$keys = array_map(fn (int $n) => $n . ['', ' a b', 'é世界', "\xff\x80", str_repeat('x', 260)][$n % 5], range(1, 10000));

const OPEN = <<<'PHP'
    ini_set('memcache.hash_strategy', $strategy);
    ini_set('memcache.hash_function', $hash);
    $memcache = new #[AllowDynamicProperties] class extends Memcache {
    };
    foreach ($pool as [$host, $port, $weight]) {
        $memcache->addServer($host, $port, true, $weight, 30);
    }
    PHP;
const WRITE = 'foreach ($keys as $key) { $memcache->set($key, "$mark $key"); }';
const COUNT_FOUND = 'return count(array_intersect(array_map(fn ($key) => "$mark $key", $keys), $memcache->get($keys)));';

[$old, $new] = [new Worker(Php::oldNode()), new Worker()];
foreach (['consistent', 'standard'] as $strategy) {
    foreach (['crc32', 'fnv'] as $hash) {
        $old->run(OPEN, compact('strategy', 'hash', 'pool', 'keys'));
        $new->run(OPEN, compact('strategy', 'hash', 'pool', 'keys'));
        echo "$strategy, $hash:";

        foreach ([[$old, $new], [$new, $old]] as $turn => [$writer, $reader]) {
            $writer->run(WRITE, ['mark' => "$strategy $hash $turn"]);
            echo ' ', $reader->run(COUNT_FOUND, ['mark' => "$strategy $hash $turn"]);
        }

        // Memcache_Proxy names overlong keys in its own way.
        $places = 'return array_map($pool->findServer(...), array_filter($keys, fn ($key) => strlen($key) <= 250));';
        $expected = $old->run('$pool = $memcache;' . $places);
        $same = array_intersect_assoc($expected, $new->run('$pool = new Memcache_Proxy();' . $places));
        echo ', by mcproxy.servers ', count($same), ' on ', count(array_unique($same)), " servers\n";
    }
}
?>
--EXPECT--
consistent, crc32: 10000 10000, by mcproxy.servers 8000 on 3 servers
consistent, fnv: 10000 10000, by mcproxy.servers 8000 on 3 servers
standard, crc32: 10000 10000, by mcproxy.servers 8000 on 3 servers
standard, fnv: 10000 10000, by mcproxy.servers 8000 on 3 servers
