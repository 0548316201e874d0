--TEST--
Test support: the userland peers, and each way to load pecl/memcache and opcache
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache', 'opcache');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, MemcacheDbServer, Php, Worker};

require __DIR__ . '/../support/bootstrap.inc';

[$server, $db] = [Memcached::start(), MemcacheDbServer::start()];
$old = new Worker(Php::oldNode());

echo json_encode($old->run(<<<'PHP'
    $node = new McProxy\Tests\OldNode($host, $port);
    return [$node->set('n', 5), $node->increment('n'), $node->increment('n', 2), $node->get('n')];
    PHP, ['host' => $server->host, 'port' => $server->port])), json_encode($server->client()->keys()), "\n";

$old->run(<<<'PHP'
    $index = new McProxy\Tests\OldIndex($host, $port);
    $index->set('due', 1);
    $index->set('kept', 2);
    $index->file('due', 1000);
    $index->sweep(990, 1010);
    PHP, ['host' => $db->host, 'port' => $db->port]);
echo json_encode($db->keys()), "\n";

foreach ([['memcache', 'mcproxy'], ['mcproxy', 'memcache'], ['mcproxy', 'opcache']] as $extensions) {
    echo (new Php($extensions))->run(<<<'PHP'
        echo json_encode([extension_loaded('memcache'), function_exists('opcache_get_status') && opcache_get_status()]);
        PHP), "\n";
}
?>
--EXPECT--
[true,6,8,8]["n","n_increment"]
["db_last_timeid","kept"]
[true,false]
[true,false]
[false,true]
