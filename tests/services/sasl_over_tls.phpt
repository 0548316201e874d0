--TEST--
Over SASL and TLS, a batch is answered wherever its keys meet the end of a record
--FILE--
<?php

use McProxy\Tests\{Certificate, Memcached};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$certificate = new Certificate('127.0.0.1');
$server = Memcached::withSasl('shop', 'secret', '-Z', '-o', "ssl_chain_cert=$certificate->file,ssl_key=$certificate->key");
ini_set('mcproxy.tls_ca', $certificate->file);
ini_set('mcproxy.login', 'sasl');
$client = new McProxy\Memcached();
$client->addServer("tls://shop:secret@$server->host", $server->port);

// Each key takes 44 bytes, so 372 of them fill a record.
$keys = array_map(fn (int $n) => sprintf('k%019d', $n), range(1, 1120));
show('stored', $client->setMulti(array_fill_keys($keys, 'v')));
foreach ([...range(360, 375), ...range(740, 748), ...range(1112, 1120)] as $count) {
    if (count($client->getMulti(array_slice($keys, 0, $count)) ?: []) !== $count) {
        exit("$count keys: {$client->getResultMessage()}");
    }
}
echo "all read\n";
?>
--EXPECT--
stored: true
all read
