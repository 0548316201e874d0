--TEST--
Test support: memcached on each kind of address, restarted, and behind twemproxy
--FILE--
<?php
use McProxy\Tests\{Memcached, Twemproxy};

require __DIR__ . '/../support/bootstrap.inc';

foreach ([Memcached::start('-C'), Memcached::onIpv6(), Memcached::onSocket()] as $server) {
    $client = $server->client();
    $client->set('k', "a\r\nEND\r\n", 7);
    $server->pause();
    $server->resume();
    echo json_encode([$client->inspect('k'), $client->keys()]), "\n";
    $server->restart();
    var_dump($client->get('k'));
}

Twemproxy::before($server = Memcached::start())->client()->set('k', 'through');
echo $server->client()->get('k')->bytes, "\n";
?>
--EXPECTF--
[{"bytes":"a\r\nEND\r\n","flags":7,"cas":0,"ttl":-1},["k"]]
NULL
[{"bytes":"a\r\nEND\r\n","flags":7,"cas":%d,"ttl":-1},["k"]]
NULL
[{"bytes":"a\r\nEND\r\n","flags":7,"cas":%d,"ttl":-1},["k"]]
NULL
through
