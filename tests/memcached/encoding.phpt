--TEST--
Values under an encoding key are not stored in the clear, and pass both ways between us and php-memcached
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcached');
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: libhashkit 1.1, built with OpenSSL, loses a buffer of its own for each value.
use McProxy\Tests\{Memcached, Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
$values = ['text' => 'a secret', 'int' => 7, 'false' => false, 'list' => [1], 'long' => str_repeat('long ', 2000)];
$variables = ['port' => $server->port, 'secret' => str_repeat('0123456789', 4), 'values' => $values];
$start = '$client = new Memcached(); $client->addServer("127.0.0.1", $port); $client->setEncodingKey($secret);';
$nodes = ['theirs' => new Worker(Php::memcachedNode()), 'ours' => new Worker(Php::providing())];

foreach ([['theirs', 'ours'], ['ours', 'theirs']] as [$writer, $reader]) {
    $nodes[$writer]->run($start . '$client->flush(); $client->setMulti($values);', $variables);
    $read = $nodes[$reader]->run($start . 'return $client->getMulti(array_keys($values));', $variables);
    show("read by $reader", $read === $values, str_contains($server->client()->request("get text\r\n"), 'secret'));
}

$client = new McProxy\Memcached();
$client->addServer($server->host, $server->port);
$client->setOption($client::OPT_COMPRESSION, false);
$client->set('clear', 'text');
show('a short key', $client->setEncodingKey('k'), $client->set('a', 'b'), $client->get('a'), $client::HAVE_ENCODING);
show('in the clear', $client->get('clear'), $client->getResultMessage());
show('filled anew', $client->get('clear', static fn ($client, $key, &$value) => (bool) $value = 'built'));
show('increment', $client->increment('int'), $client->getResultMessage());
show('append', $client->append('a', 'c'), $client->getResultMessage());
?>
--EXPECT--
read by ours: true false
read by theirs: true false
a short key: true true "b" true
in the clear: false "NOT FOUND"
filled anew: "built"
increment: false "ACTION NOT SUPPORTED"
append: false "ACTION NOT SUPPORTED"
