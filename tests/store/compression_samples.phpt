--TEST--
Sampling passes over no value that compresses, and zlib's tight level is used only to make a value fit
--FILE--
<?php

use McProxy\Tests\Memcached;

use function McProxy\Tests\{connectMemcache, show};

require __DIR__ . '/../faults/faults.inc';

$server = Memcached::start()->use();
$memcache = connectMemcache($server->host, $server->port);
$memcached = new McProxy\Memcached();
$memcached->addServer($server->host, $server->port);
$memcached->setOption($memcached::OPT_COMPRESSION_TYPE, $memcached::COMPRESSION_ZSTD);

$pool = implode(array_map(fn (int $number) => hash('sha512', "$number", true), range(1, 16000)));
$noise = fn (int $size) => substr($pool, 0, $size);
$pieces = fn (int $size, int $piece, Closure $change) => implode(array_map($change, str_split($noise($size), $piece)));
$kinds = [
    'noise' => $noise,
    'base64' => fn (int $size) => base64_encode($noise($size * 3 >> 2)),
    'a repeated block' => fn (int $size) => str_repeat($noise(4999), intdiv($size, 4999)),
    'each block twice' => fn (int $size) => $pieces($size >> 1, 1000, fn (string $piece) => $piece . $piece),
    'padded records' => fn (int $size) => $pieces($size * 5 >> 3, 2560, fn (string $piece) => str_pad($piece, 4096)),
    'a tail' => fn (int $size) => str_pad($noise($size * 7 / 10), $size),
    'a head' => fn (int $size) => str_pad($noise($size * 7 / 10), $size, ' ', STR_PAD_LEFT),
];

foreach (['zlib' => $memcache, 'zstd' => $memcached] as $method => $client) {
    foreach ($kinds as $kind => $make) {
        $shrunk = [];
        foreach ([25000, 131070, 1000000] as $size) {
            $value = $make($size);
            $client->set('key', $value) && $client->get('key') === $value || show('lost', $method, $kind, $size);
            $shrunk[] = $server->client()->get('key')->flags !== 0;
        }
        show("$method, $kind", ...$shrunk);
    }
}

// A stream's second byte gives its level: 01 for the fastest, and 9c for 6.
mt_srand(1);
$word = fn () => substr($pool, mt_rand(0, 400) * 16, mt_rand(4, 16));
// Longer than zlib's window, so repeating it gains nothing.
$text = str_repeat(implode(array_map($word, range(1, 10000))), 40);
foreach ([1200000, 3650000] as $size) {
    $value = substr($text, 0, $size);
    $isKept = $memcache->set('key', $value) && $memcache->get('key') === $value;
    show("$size bytes", $isKept, bin2hex($server->client()->get('key')->bytes[1]));
}
?>
--EXPECT--
zlib, noise: false false false
zlib, base64: true true true
zlib, a repeated block: true true true
zlib, each block twice: true true true
zlib, padded records: true true true
zlib, a tail: true true true
zlib, a head: true true true
zstd, noise: false false false
zstd, base64: true true true
zstd, a repeated block: true true true
zstd, each block twice: true true true
zstd, padded records: true true true
zstd, a tail: true true true
zstd, a head: true true true
1200000 bytes: true "01"
3650000 bytes: true "9c"
