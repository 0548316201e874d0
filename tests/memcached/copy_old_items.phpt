--TEST--
The changelog's step copies the items that release 1.2 stored under a digest, or in the clear despite an encoding key
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: libhashkit 1.1, built with OpenSSL, loses a buffer of its own for each value.
use McProxy\Memcached as Client;
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$servers = [Memcached::start(), Memcached::start(), Memcached::start()];
$servers = array_combine(array_column($servers, 'port'), $servers);
[$client, $bare] = [new Client(), new Client()];
foreach ([$client, $bare] as $each) {
    $each->setOption(Client::OPT_BINARY_PROTOCOL, true);
    $each->addServers(array_map(static fn (Memcached $server) => [$server->host, $server->port], $servers));
}
$client->setOption(Client::OPT_PREFIX_KEY, 'site:');
$client->setEncodingKey(str_repeat('0123', 8));

$oldNames = [
    'Ann Lee' => static fn (string $name) => 'mcp1:b:' . hash('sha256', $name),
    'plain' => static fn (string $name) => $name,
];
foreach ($oldNames as $stem => $oldName) {
    $before = $after = [];
    foreach (range(1, 6) as $number) {
        $key = "$stem$number";
        $name = $oldName("site:$key");
        $servers[$client->getServerByKey($key)['port']]->client()->request("set $name 1 0 1\r\n$number\r\n");
        $before[] = $client->get($key);
        $client->set($key, $bare->getByKey($key, $name), 60);
        $after[] = $client->get($key);
    }
    show($stem, array_filter($before), $after);
}
?>
--EXPECT--
Ann Lee: [] [1,2,3,4,5,6]
plain: [] [1,2,3,4,5,6]
