--TEST--
Options, persistent ids, subclasses, and input that must not become a command
--FILE--
<?php

use McProxy\Tests\Memcached;

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
$client = new McProxy\Memcached('shared', static fn ($client) => $client->addServer($server->host, $server->port));
$other = new class ('shared') extends McProxy\Memcached {
    public function get(string $key, ?callable $cache_cb = null, int $get_flags = 0): mixed
    {
        return [parent::get($key)];
    }
};
$client->setOption($client::OPT_PREFIX_KEY, 'site:');
show('shared', $client->set('a', 1), $other->get('a'), $other->isPristine(), $server->client()->keys());

foreach (['OPT_NO_BLOCK', 'OPT_BUFFER_WRITES', 'OPT_SOCKET_SEND_SIZE', 'OPT_USE_UDP', 'OPT_NUMBER_OF_REPLICAS'] as $name) {
    $option = constant("McProxy\\Memcached::$name");
    show($name, $client->setOption($option, '1'), $client->getResultMessage(), $client->getOption($option));
}
show('no such option', $client->getOption(500), @$client->setOption($client::OPT_DISTRIBUTION, 99));
show('a bad server', @$client->addServer('a b', 1), error_get_last()['message'], count($client->getServerList()));

$evil = "a 0 0 1\r\nflush_all";
show('in text', $client->setMulti([$evil => 1]), $client->getMulti([$evil]), $client->deleteMulti([$evil])[$evil]);
show('stats', $client->getStats("items\r\nflush_all"), $client->getResultMessage());
$client->setOption($client::OPT_BINARY_PROTOCOL, true);
show('in binary', $client->set("b c\r", 2), $client->set('b_c_', 3), $client->getMulti(['a', "b c\r", 'b_c_']));

$name = $server->address();
show('servers', is_int($client->getStats()[$name]['pid']), isset($client->getStats('slabs')[$name]['1:chunk_size']));
show('keys', waitFor('the crawler', static fn () => in_array('site:a', $client->getAllKeys() ?: [], true)));

$ring = new McProxy\Memcached();
$ring->setOption($ring::OPT_LIBKETAMA_COMPATIBLE, true);
$many = array_map(static fn (int $i) => ["10.0.0.$i", 11211], range(1, 101));
show('a ring that the library would abort at', $ring->addServers($many), $ring->getResultMessage());

$configured = new McProxy\Memcached(null, null, "--SERVER=$name --NAMESPACE=\"site:\"");
show('a connection string', $configured->get('a'));
try {
    new McProxy\Memcached(null, null, '--NONSENSE');
} catch (ValueError $error) {
    echo $error->getMessage(), "\n";
}
?>
--EXPECT--
shared: true [1] false ["site:a"]
OPT_NO_BLOCK: true "SUCCESS" 1
OPT_BUFFER_WRITES: true "SUCCESS" 1
OPT_SOCKET_SEND_SIZE: true "SUCCESS" 1
OPT_USE_UDP: false "ACTION NOT SUPPORTED" 0
OPT_NUMBER_OF_REPLICAS: false "ACTION NOT SUPPORTED" 0
no such option: false false
a bad server: false "McProxy\\Memcached::addServer(): bad server \"a b\": the host is not a name or an IP address" 1
in text: false false 33
stats: false "INVALID ARGUMENTS"
in binary: true true {"a":1,"b c\r":2,"b_c_":3}
servers: true true
keys: true
a ring that the library would abort at: false "ACTION NOT SUPPORTED"
a connection string: 1
McProxy\Memcached::__construct(): Argument #3 ($connection_str) must be a libmemcached configuration string, without UDP or replicas
