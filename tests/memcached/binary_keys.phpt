--TEST--
A key with a space is the item that php-memcached uses, and is kept under a digest where a server has only text
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcached');
?>
--INI--
mcproxy.local_size=8M
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Memcached, Php, Relay, Twemproxy, Worker};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

function clientOf(string $host, int $port): McProxy\Memcached
{
    $client = new McProxy\Memcached();
    $client->setOption($client::OPT_BINARY_PROTOCOL, true);
    $client->addServer($host, $port);
    return $client;
}

$log = ErrorLog::capture();
$server = Memcached::start();
$peer = new Worker(Php::memcachedNode());
$theirs = static fn (string $call) => $peer->run('$client = new Memcached();
    $client->setOptions([$client::OPT_BINARY_PROTOCOL => true, $client::OPT_TCP_NODELAY => true]);
    $client->addServer("127.0.0.1", $port);
    return $client->' . "$call;", ['port' => $server->port]);
$ours = clientOf($server->host, $server->port);

show('one lock', $theirs('add("Ann Lee", 1)'), $ours->add('Ann Lee', 2), $ours->increment('Ann Lee'));
show('a list', $ours->setMulti(['plain' => 1, 'a b' => 2, "c\r" => 3]), $theirs('getMulti(["plain", "a b", "c\r"])'));
show('and back', $ours->getMulti(['plain', 'Ann Lee', 'no such']), $ours->deleteMulti(["c\r", 'plain']));

$relay = Relay::before($server);
$cut = clientOf($relay->host, $relay->port);
$relay->stop();
show('missed', $cut->delete('a b'), $theirs('get("a b")'));
$relay->restart();
waitFor('the repair', static fn () => $cut->set('other', 1) && $theirs('get("a b")') === false);

$textOnly = Memcached::start('-B', 'ascii');
foreach (['text only' => $textOnly, 'twemproxy' => Twemproxy::before($textOnly)] as $name => $front) {
    $client = clientOf($front->host, $front->port);
    show($name, $client->set('a b', $name), $client->getMulti(['a b', 'c d']));
}
show('stored', $textOnly->client()->keys() === ['mcp1:b:' . hash('sha256', 'a b')]);
?>
--EXPECT--
one lock: true false 2
a list: true {"plain":1,"a b":2,"c\r":3}
and back: {"plain":1,"Ann Lee":2} {"c\r":true,"plain":true}
missed: false 2
text only: true {"a b":"text only"}
twemproxy: true {"a b":"twemproxy"}
stored: true
