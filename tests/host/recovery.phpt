--TEST--
Once the server is back it alone counts, and a second outage does not bring the first one's values back
--FILE--
<?php
use McProxy\Tests\{FaultyServer, Memcached, Worker};

use function McProxy\Tests\{host, show};

require __DIR__ . '/host.inc';

$real = Memcached::start();
$server = FaultyServer::before($real)->use();
[$one, $other] = [new Worker($host = host()), new Worker($host)];
$keys = ['read', 'written', 'unread'];
$remember = fn (Worker $worker, array $keys, string $value) => $worker->run(
    'return MC::rememberMulti($keys, 600, fn (array $keys) => array_fill_keys($keys, $value));',
    ['keys' => $keys, 'value' => $value],
);

$server->refuse();
show('First outage', $remember($one, $keys, 'first'), $remember($other, $keys, 'other'));

$server->heal();
array_map(fn (string $key) => $real->client()->plant($key, 'server', 600), $keys);
show('Back', $remember($other, ['read'], 'other'), $other->run('return MC::set("written", "new");'));

// Failures that are closer together are one outage.
usleep(1_600_000);
$server->refuse();
show('Second outage', $remember($one, $keys, 'second'), $remember($other, $keys, 'other'));

echo "-- A build that began in an outage is overtaken by a write\n";
foreach (['refuse', 'heal'] as $key) {
    $server->refuse();
    $one->run('return MC::remember($key, 600, fn () => McProxy\Tests\checkpoint());', ['key' => $key]);
    $server->$key();
    $other->run('MC::delete($key);', ['key' => $key]);
    $one->proceed('outdated')->result();
    $server->refuse();
    show("After $key", $remember($other, [$key], 'current'));
}
?>
--EXPECT--
First outage: {"read":"first","written":"first","unread":"first"} {"read":"first","written":"first","unread":"first"}
Back: {"read":"server"} true
Second outage: {"read":"second","written":"second","unread":"second"} {"read":"second","written":"second","unread":"second"}
-- A build that began in an outage is overtaken by a write
After refuse: {"refuse":"current"}
After heal: {"heal":"current"}
