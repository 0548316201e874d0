--TEST--
A server that is out costs only its own keys
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Memcached, Sandbox};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$log = ErrorLog::capture();
$servers = [Memcached::start(), Memcached::start()];
$client = new McProxy\Memcached();
$client->setOptions([$client::OPT_LIBKETAMA_COMPATIBLE => true, $client::OPT_POLL_TIMEOUT => 1000]);
$client->addServers(array_map(static fn (Memcached $server) => [$server->host, $server->port], $servers));
$values = array_combine(array_map(static fn (int $i) => "key$i", range(1, 40)), range(1, 40));
$client->setMulti($values);
$lost = $servers[1]->client()->keys();
$kept = array_diff_key($values, array_flip($lost));

$servers[1]->pause();
show('hung', $client->get($lost[0]), $client->getResultMessage());
show('then', $client->set($lost[0], 1), $client->getResultMessage(), strstr($client->getLastErrorMessage(), ' '));
show('a list', $client->getMulti(array_keys($values)) === $kept, $client->getResultMessage());
show('its keys alone', $client->getMulti($lost), $client->getLastDisconnectedServer()['port'] === $servers[1]->port);
show('a callback is not asked', $client->get($lost[0], static fn () => print('asked')));
show('a failure among sets', $client->setMulti([$lost[0] => 1] + $kept), $client->flush());

$client->setOption($client::OPT_REMOVE_FAILED_SERVERS, true);
show('moved', $client->setMulti($values), count($servers[0]->client()->keys()), count($log->lines()));

$refused = new McProxy\Memcached();
show('none', $refused->get('a'), $refused->getResultMessage());
$refused->addServer('127.0.0.1', Sandbox::port());
show('refused', $refused->get('a'), $refused->getResultMessage());
?>
--EXPECT--
hung: false "A TIMEOUT OCCURRED"
then: false "A TIMEOUT OCCURRED" " timed out"
a list: true "SOME ERRORS WERE REPORTED"
its keys alone: false true
a callback is not asked: false
a failure among sets: false false
moved: true 40 1
none: false "NO SERVERS DEFINED"
refused: false "CONNECTION FAILURE"
