--TEST--
getAllKeys() waits for a server's crawler while others use it
--FILE--
<?php

use McProxy\Tests\{Memcached, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start('-o', 'no_lru_maintainer');
$client = new McProxy\Memcached();
$client->addServer($server->host, $server->port);
$client->setMulti(array_fill_keys(range(1, 5000), 'value'));
show('keys', (new Workers(3))->run(<<<'PHP'
    $client = new McProxy\Memcached();
    $client->addServer($host, $port);
    return array_map(fn () => count($client->getAllKeys() ?: []), range(1, 3));
    PHP, ['host' => $server->host, 'port' => $server->port]));
?>
--EXPECT--
keys: [[5000,5000,5000],[5000,5000,5000],[5000,5000,5000]]
