--TEST--
Relay forwards bytes, counts round trips and delays each one
--FILE--
<?php
use McProxy\Tests\{Memcached, Relay};

use function McProxy\Tests\{now, show};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
$relay = Relay::before($server);
$client = $relay->client();
$large = random_bytes(900000);

show('at the start', $relay->trips());
show('two sets', $relay->tripsOf(fn () => [$client->set('small', 'x'), $client->set('large', $large)]));
show('a large reply', $client->get('large')->bytes === $large, $relay->trips());

$client->send("set a 0 0 1 noreply\r\n1\r\n");
$client->send("set b 0 0 1 noreply\r\n2\r\n");
show('noreply, then a get', $client->get('b')->bytes, $relay->trips());

$far = Relay::before($server, delay: 0.02);
$start = now();
show('delayed', $far->client()->get('a')->bytes, $far->client()->get('b')->bytes, now() - $start >= 0.04);

$server->stop();
try {
    $client->get('a');
} catch (RuntimeException) {
    echo "it is down when its server is\n";
}
?>
--EXPECT--
at the start: 0
two sets: 2
a large reply: true 1
noreply, then a get: "2" 1
delayed: "1" "2" true
it is down when its server is
