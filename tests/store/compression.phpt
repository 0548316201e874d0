--TEST--
What is compressed, and that it comes back at every size up to mcproxy.max_value_size
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\{connectMemcache, showCall};

require __DIR__ . '/../faults/faults.inc';

$server = Memcached::start()->use();
$raw = connectMemcache($server->host, $server->port);
$stored = function (string $name, mixed $value, int $flags = 0) use ($raw, $server) {
    $raw->set('key', $value, $flags);
    showCall("$name, flags {$server->client()->get('key')->flags}", $raw->get('key') === $value, $raw);
};

$stored('under the threshold', str_repeat('x', 19999));
$stored('at the threshold', str_repeat('x', 20000));
$stored('asked for', str_repeat('x', 100), MEMCACHE_COMPRESSED);
$stored('empty', '', MEMCACHE_COMPRESSED);
$stored('a number', PHP_INT_SIZE === 8 ? 10 ** 18 : 10 ** 9, MEMCACHE_COMPRESSED);
$stored('saves a tenth', random_bytes(27000) . str_repeat('x', 3000));
$stored('saves a third', random_bytes(20000) . str_repeat('x', 10000));
foreach ([262143, 262144, 262145, 2097152, 2097153] as $length) {
    $stored("$length bytes", str_repeat('x', $length));
}

ini_set('mcproxy.max_value_size', '300000');
$stored('at the limit', str_repeat('x', 300000));
ini_set('mcproxy.max_value_size', '299999');
showCall('a byte past it', $raw->get('key'), $raw);

// "hello hello hello hello", as zlib's compress() writes it.
$server->client()->set('key', hex2bin('789ccb48cdc9c957c8402701680308b1'), 2);
showCall('a stream from zlib', $raw->get('key'), $raw);
?>
--EXPECT--
under the threshold, flags 0: true
at the threshold, flags 2: true
asked for, flags 2: true
empty, flags 0: true
a number, flags 768: true
saves a tenth, flags 0: true
saves a third, flags 2: true
262143 bytes, flags 2: true
262144 bytes, flags 2: true
262145 bytes, flags 2: true
2097152 bytes, flags 2: true
2097153 bytes, flags 2: true
at the limit, flags 2: true
a byte past it: false - Item "key" is damaged or foreign: it is larger than mcproxy.max_value_size (299999 bytes)
a stream from zlib: "hello hello hello hello"
