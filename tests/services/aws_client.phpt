--TEST--
Code for AWS's cluster client runs, with discovery and TLS, and its keys stay where they were
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('session');
?>
--FILE--
<?php

use McProxy\Tests\{Certificate, Endpoint, Memcached, Php, Sandbox};

use function McProxy\Tests\shimmed;

require __DIR__ . '/services.inc';

$resolving = shimmed(__DIR__ . '/../faults/resolver_shim.c');
$ports = array_map(fn () => Memcached::start()->port, range(1, 3));
$endpoint = Endpoint::naming()->answer(Endpoint::reply(implode(' ', array_map(
    fn (int $port) => "node$port.test|127.0.0.1|$port",
    $ports,
))));
$authority = new Certificate('Cache authority');
$secure = (new Certificate('127.0.0.1', $authority))->serve('-o', "ssl_ca_cert=$authority->file,ssl_verify_mode=2");
$ours = new Certificate('web1', $authority);

$script = Sandbox::file('site.php', <<<'PHP'
    <?php
    [$endpoint, $ports, $secure, $files] = json_decode($argv[1], true);
    str_contains((string) getenv('LD_PRELOAD'), 'resolver_shim') || exit('no shim');
    ob_start();
    function client(array $options, string $host, int ...$ports): Memcached
    {
        $client = new Memcached();
        foreach ($ports as $port) {
            $client->addServer(sprintf($host, $port), $port);
        }
        $client->setOptions($options) || exit('options refused');
        return $client;
    }
    function visit(string $path): int
    {
        session_save_path($path);
        session_id('visitor');
        session_start();
        $count = $_SESSION['count'] = ($_SESSION['count'] ?? 0) + 1;
        session_write_close();
        return $count;
    }

    $dynamic = [Memcached::OPT_CLIENT_MODE => Memcached::DYNAMIC_CLIENT_MODE];
    $ketama = [Memcached::OPT_LIBKETAMA_COMPATIBLE => true, Memcached::OPT_DYNAMIC_POLLING_INTERVAL_SECS => 30];
    foreach (['modulo' => [], 'dynamic' => $dynamic, 'ketama' => $ketama] as $label => $options) {
        $items = array_fill_keys(array_map(fn (int $key) => "$label$key", range(1, 300)), 1);
        client($options, 'node%d.test', ...$ports)->setMulti($items);
        echo "$label: ", count(client($options, 'shop.cfg.test', $endpoint)->getMulti(array_keys($items))), "\n";
    }
    $static = client([Memcached::OPT_CLIENT_MODE => Memcached::STATIC_CLIENT_MODE], 'shop.cfg.test', $ports[0]);
    echo 'one server: ', json_encode([$static->set('k', 1), client($dynamic, '127.0.0.1', $ports[0])->get('k')]), "\n";
    $nodes = implode(',', array_map(fn (int $port) => "node$port.test:$port", $ports));
    echo 'sessions: ', visit($nodes), visit("shop.cfg.test:$endpoint"), "\n";

    $client = client([Memcached::OPT_USE_TLS => 1], '127.0.0.1', $secure);
    $context = new MemcachedTLSContextConfig();
    [$context->ca_cert_file, $context->cert_file, $context->key_file] = array_values($files);
    $context->hostname = '127.0.0.1';
    echo 'TLS: ', json_encode([
        $client->set('k', 1),
        @$client->createAndSetTLSContext(['ca_file' => '']),
        $client->createAndSetTLSContext((array) $context),
        $client->set('k', 1),
        client([Memcached::OPT_USE_TLS => 1], '127.0.0.1', $secure)->get('k'),
    ]), "\n";
    ini_set('memcached.sess_use_tls', 'On');
    foreach ($files as $field => $file) {
        ini_set("memcached.sess_tls_$field", $file);
    }
    echo 'sessions over TLS: ', visit("127.0.0.1:$secure"), visit("127.0.0.1:$secure"), "\n";
    PHP);
$files = ['ca_cert_file' => $authority->file, 'cert_file' => $ours->file, 'key_file' => $ours->key];
putenv('SHIM_ADDRESSES=127.0.0.1');
$php = Php::providing(['session.save_handler' => 'memcached', 'error_log' => Sandbox::path('log')], 'session');
$argument = json_encode([$endpoint->port, $ports, $secure->port, $files]);
echo Php::outcome($resolving(fn () => $php->start($script, $argument)));
?>
--EXPECT--
modulo: 300
dynamic: 300
ketama: 300
one server: [true,1]
sessions: 12
TLS: [false,false,true,true,false]
sessions over TLS: 12
