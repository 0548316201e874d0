--TEST--
getVersion() and getStats() use the kept connection, and a question that is refused leaves later calls in step
--FILE--
<?php

use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
$client = new McProxy\Memcached();
$client->addServer($server->host, $server->port);
$client->set('key', 'value');
$client->getVersion();
$connections = static fn (): int => current($client->getStats())['total_connections'];

$before = $connections();
show('new connections', count($client->getVersion()), $client->get('key'), $connections() - $before);
show('refused', $client->getStats('nonsense'), $client->get('key'));
$server->restart();
show('after a restart', count($client->getVersion()), $client->getResultMessage());
?>
--EXPECT--
new connections: 1 "value" 0
refused: false "value"
after a restart: 1 "SUCCESS"
