--TEST--
A token may be a number, a miss is no error, and a full server is a failure to connect, as in php-memcached 3.3
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Memcached};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

$log = ErrorLog::capture();
// A server that is full says so in the clear.
putenv('MCPROXY_TLS');
$server = Memcached::start();
$client = new McProxy\Memcached();
$client->addServer($server->host, $server->port);
show('a token', (string) (new ReflectionParameter([$client, 'cas'], 0))->getType());
show('a miss', $client->get('a'), $client->getResultMessage(), $client->getLastErrorCode());

$client->setOption($client::OPT_BINARY_PROTOCOL, true);
show('a negative expiry', $client->setMulti(['a' => 1, 'b' => 1], -1), $client->get('a'));
show('a token of 0', $client->cas(0, 'a', 2), $client->cas(0, 'c', 2), $client->getResultMessage());
$client->getDelayed(['a', 'b']);
while ($row = $client->fetch()) {
    show('fetched', $row['value'], $client->getServerByKey($row['key'])['port'] === $server->port);
}

$full = Memcached::start('-c', '40');
waitFor('one connection', static fn () => $full->client()->stats()['total_connections'] >= 2
    && $full->client()->stats()['curr_connections'] === 1);
$hold = static fn () => array_map(static fn () => stream_socket_client($full->uri()), range(1, 40));
$held = $hold();
// It goes by the numbers of its descriptors, and one may have been in use for a moment, so it is filled again.
waitFor('a refusal', static fn () => $full->client()->stats()['rejected_connections'] > 0);
usleep(200000);
$held = [...$held, ...$hold()];
$client->resetServerList();
$client->addServer($full->host, $full->port);
show('full', $client->set('a', 1), $client->getResultMessage());
$client->setSaslAuthData('user', 'password');
show('with SASL', $client->set('a', 1), $client->getResultMessage());
?>
--EXPECT--
a token: "string|int|float"
a miss: false "NOT FOUND" 0
a negative expiry: true 1
a token of 0: true false "NOT FOUND"
fetched: 2 true
fetched: 1 true
full: false "CONNECTION FAILURE"
with SASL: false "CONNECTION FAILURE"
