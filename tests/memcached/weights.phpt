--TEST--
A scheme moves no key on a ring with weights, however alike the servers' names or large the weights
--FILE--
<?php

use McProxy\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

// No server is asked.
function homes(string $scheme, array $servers): array
{
    $client = new Memcached();
    $client->setOption(Memcached::OPT_LIBKETAMA_COMPATIBLE, true);
    $client->addServers(array_map(fn (array $server) => [$scheme . $server[0], $server[1], $server[2]], $servers));
    return array_map(fn (int $key) => implode(':', $client->getServerByKey("key$key")), range(1, 1000));
}

$lists = [
    'adjacent' => [['127.0.0.1', 11212, 5], ['127.0.0.2', 11211, 1], ['127.0.0.3', 11210, 2]],
    'large' => [['127.0.0.1', 11211, 64000], ['127.0.0.2', 11211, 16000]],
];
foreach ($lists as $label => $servers) {
    $before = homes('', $servers);
    show($label, count(array_unique($before)), count(array_diff_assoc($before, homes('tls://', $servers))));
}
?>
--EXPECT--
adjacent: 3 0
large: 2 0
