--TEST--
getOption() gives the timeouts that are in force
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

use McProxy\Memcached as Client;

$timeouts = fn (Client $client) => array_map($client->getOption(...), [
    Client::OPT_POLL_TIMEOUT, Client::OPT_CONNECT_TIMEOUT, Client::OPT_SEND_TIMEOUT, Client::OPT_RECV_TIMEOUT,
]);
show('by default', ini_get('mcproxy.timeout'), $timeouts(new Client()));
ini_set('mcproxy.timeout', '250ms');
show('the site\'s', $timeouts($client = new Client()));
$client->setOption(Client::OPT_POLL_TIMEOUT, 700);
show('its own for replies', $timeouts($client));
$client->setOptions([
    Client::OPT_CONNECT_TIMEOUT => 300,
    Client::OPT_SEND_TIMEOUT => 10,
    Client::OPT_RECV_TIMEOUT => 20,
]);
show('all its own', $timeouts($client));
?>
--EXPECT--
by default: "" [5000,4000,0,0]
the site's: [250,250,0,0]
its own for replies: [700,250,0,0]
all its own: [700,300,10,20]
