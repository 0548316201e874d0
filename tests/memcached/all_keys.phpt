--TEST--
getAllKeys() waits for a server's crawler while others use it, and takes a listing that begins with OK
--FILE--
<?php

use McProxy\Tests\{Fault, FaultyServer, Memcached, Workers};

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

$newer = FaultyServer::before($server);
$newer->always(Fault::reply("OK\r\nkey=a%3Ab exp=-1\nkey=c exp=-1\nEND\r\n"), '/metadump/');
$client = new McProxy\Memcached();
$client->addServer($newer->host, $newer->port);
show('after OK', $client->getAllKeys());
?>
--EXPECT--
keys: [[5000,5000,5000],[5000,5000,5000],[5000,5000,5000]]
after OK: ["a:b","c"]
