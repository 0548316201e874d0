--TEST--
An item that cannot be read is a miss, with a result code and a message that say why
--FILE--
<?php

use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
$client = new McProxy\Memcached();
$client->addServer($server->host, $server->port);
ini_set('mcproxy.max_value_size', '1M');

$items = [
    'igbinary' => ["\0\0\0\2\x14\0", 5],
    'msgpack' => ["\x90", 7],
    'json' => ['{"a', 6],
    'serialized' => ['a:9:{', 4],
    'number' => ['none', 1],
    'type' => ['x', 9],
    'short' => ['abc', 0x30],
    'method' => [pack('V', 3) . 'abc', 0x10],
    'zlib' => [pack('V', 3) . 'abc', 0x30],
    'fastlz' => [pack('V', 9) . "\0a\x20\x05", 0x50],
    'huge' => [pack('V', 0xffffffff) . "\0a", 0x50],
];
foreach ($items as $key => [$bytes, $flags]) {
    $server->client()->set($key, $bytes, $flags);
    show($key, $client->get($key), $client->getResultMessage(), strstr($client->getLastErrorMessage(), ': '));
}
$server->client()->set('sound', pack('V', 9) . "\0a\xc0\0", 0x50);
show('among others', $client->getMulti(['json', 'sound', 'missing']), $client->getResultMessage());

$client->setOption($client::OPT_COMPRESSION_TYPE, $client::COMPRESSION_ZSTD);
$client->set('zstd', $text = str_repeat('text ', 1000));
show('zstd', dechex($server->client()->get('zstd')->flags), $client->get('zstd') === $text);
show('too large', $client->set('zstd', str_repeat('x', 2 << 20)), $client->getResultMessage(), $client->get('zstd'));

$client->setOption($client::OPT_SERIALIZER, $client::SERIALIZER_JSON);
show('no JSON', $client->set('json', ["\xff"]), $client->getResultMessage(), $client->getLastErrorMessage());
show('not loaded', @$client->setOption($client::OPT_SERIALIZER, $client::SERIALIZER_IGBINARY), $client::HAVE_IGBINARY);

ini_set('mcproxy.allowed_classes', 'stdClass');
show('only some classes', $client->get('igbinary'), strstr($client->getLastErrorMessage(), ': '));
?>
--EXPECT--
igbinary: false "PAYLOAD FAILURE" ": it needs the extension igbinary, which is not loaded"
msgpack: false "PAYLOAD FAILURE" ": it needs the extension msgpack, which is not loaded"
json: false "PAYLOAD FAILURE" ": it is not JSON"
serialized: false "PAYLOAD FAILURE" ": it cannot be unserialized (malformed or too deep at byte 5 of 5)"
number: false "PAYLOAD FAILURE" ": its bytes do not match the type in its flags (1)"
type: false "PAYLOAD FAILURE" ": its bytes do not match the type in its flags (9)"
short: false "PAYLOAD FAILURE" ": it is too short to be compressed"
method: false "PAYLOAD FAILURE" ": it cannot be decompressed (flags 16)"
zlib: false "PAYLOAD FAILURE" ": it cannot be decompressed (flags 48)"
fastlz: false "PAYLOAD FAILURE" ": it cannot be decompressed (flags 80)"
huge: false "PAYLOAD FAILURE" ": it is larger than mcproxy.max_value_size (1048576 bytes)"
among others: {"sound":"aaaaaaaaa"} "SOME ERRORS WERE REPORTED"
zstd: "90" true
too large: false "ITEM TOO BIG" false
no JSON: false "PAYLOAD FAILURE" "The value for \"json\" cannot be serialized by JSON"
not loaded: false false
only some classes: false ": igbinary cannot keep to mcproxy.allowed_classes"
