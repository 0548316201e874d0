--TEST--
MEMCACHE_HOST and MEMCACHE_PORT name the server, in every form that pecl/memcache takes
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Memcached, Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

[$tcp, $ipv6, $socket] = [Memcached::start(), Memcached::onIpv6(), Memcached::onSocket()];
$forms = [
    'address' => [$tcp, '127.0.0.1', $tcp->port],
    'string port' => [$tcp, '127.0.0.1', "$tcp->port"],
    'tcp://' => [$tcp, 'tcp://127.0.0.1', $tcp->port],
    'IPv6' => [$ipv6, '::1', $ipv6->port],
    'IPv6 in brackets' => [$ipv6, '[::1]', $ipv6->port],
    'unix://' => [$socket, "unix://$socket->host", 0],
    'bad port' => [$tcp, '127.0.0.1', 70000],
    'bad type' => [$tcp, ['127.0.0.1'], $tcp->port],
];
$log = ErrorLog::capture();

foreach ($forms as $name => [$server, $host, $port]) {
    $server->client()->plant('k', $name);
    $answers = (new Worker(new Php(ini: ['mcproxy.servers' => ''])))->run(<<<'PHP'
        define('MEMCACHE_HOST', $host);
        define('MEMCACHE_PORT', $port);
        return [MC::get('k'), (new Memcache_Proxy())->get('k'), MC::lastError()];
        PHP, ['host' => $host, 'port' => $port]);
    show($name, ...$answers);
}

ini_set('memcache.default_port', (string) $tcp->port);
ini_set('mcproxy.servers', '');
$tcp->client()->plant('k', 'loopback');
show('no constants', MC::get('k'));

define('MEMCACHE_HOST', $tcp->host);
define('MEMCACHE_PORT', $tcp->port);
$socket->use();
show('mcproxy.servers comes first', MC::get('k'));
?>
--EXPECT--
address: "address" "address" null
string port: "string port" "string port" null
tcp://: "tcp://" "tcp://" null
IPv6: "IPv6" "IPv6" null
IPv6 in brackets: "IPv6 in brackets" "IPv6 in brackets" null
unix://: "unix://" "unix://" null
bad port: false false "Bad MEMCACHE_HOST \"127.0.0.1\" or MEMCACHE_PORT 70000: the port must be from 1 to 65535"
bad type: false false "MEMCACHE_HOST must be a string, and MEMCACHE_PORT a number"
no constants: "loopback"
mcproxy.servers comes first: "unix://"
