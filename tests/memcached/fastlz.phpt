--TEST--
php-memcached reads our FastLZ and we read its, for many sizes and kinds, and zlib takes over where FastLZ does not fit
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcached');
?>
--FILE--
<?php

use McProxy\Tests\{Memcached, Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
$ini = ['memcached.compression_threshold' => '1', 'memcached.compression_factor' => '1.01'];
$nodes = ['ours' => new Worker(Php::providing($ini)), 'theirs' => new Worker(Php::memcachedNode($ini))];
$connect = '$client = new Memcached(); $client->addServer("127.0.0.1", $port);';
$read = "$connect return array_map(md5(...), \$client->getMulti(\$keys));";
$write = $connect . <<<'PHP'
    mt_srand(1);
    $blocks = array_map(static fn (int $number) => hash('sha512', "$number", true), range(1, 15000));
    $pool = implode($blocks);
    $noise = static fn (int $size) => substr($pool, mt_rand(0, strlen($pool) - $size), $size);
    $fill = static function (int $size, Closure $next): string {
        for ($bytes = ''; strlen($bytes) < $size;) {
            $bytes .= $next($bytes);
        }
        return substr($bytes, 0, $size);
    };
    $number = static fn () => mt_rand(0, 400);
    $values = [];
    if ($isLarge) {
        $values['runs'] = str_repeat('x', 3000000);
        $values['base64'] = base64_encode($noise(900000));
        $values['hex and runs'] = bin2hex($noise(600000)) . str_repeat('x', 600000);
    } else {
        foreach ([...range(1, 48), 300, 2000, 8191, 8192, 65535, 65536, 65537, 140000] as $size) {
            $values["run of $size"] = str_repeat('x', $size);
            $values["noise of $size"] = $noise($size);
            $values["tail of $size"] = $noise($size >> 1) . str_repeat('tail', $size >> 3);
            $values["words of $size"] = substr(implode(' word', array_map($number, range(0, $size >> 2))), 0, $size);
            $values["copies of $size"] = $fill($size, static fn (string $bytes) => $noise(mt_rand(0, 70))
                . substr($bytes, mt_rand(0, strlen($bytes)), mt_rand(0, 1 << mt_rand(2, 10))));
        }
        // Where the encoding of a distance or of a length changes.
        foreach ([...range(1, 33), ...range(8189, 8195), ...range(65533, 65538)] as $distance) {
            $values["distance of $distance"] = str_repeat(str_pad($noise(min($distance, 40)), $distance), 9);
        }
        foreach ([...range(4, 12), ...range(260, 268), ...range(516, 522)] as $length) {
            $part = $noise($length);
            $values["length of $length"] = "<$part>$part" . str_repeat('x', 99);
        }
    }
    $values = array_combine(str_replace(' ', '_', array_keys($values)), $values);
    return $client->flush() && $client->setMulti($values) ? array_map(md5(...), $values) : [];
    PHP;

$exchange = function (string $writer, string $reader, bool $isLarge) use ($nodes, $server, $write, $read): void {
    $written = $nodes[$writer]->run($write, ['port' => $server->port, 'isLarge' => $isLarge]);
    $found = $nodes[$reader]->run($read, ['port' => $server->port, 'keys' => array_keys($written)]);
    show("$writer to $reader", count($written), array_keys(array_diff_assoc($written, $found)));
};
$showFlags = function (string ...$keys) use ($server): void {
    foreach ($keys as $key) {
        show($key, dechex($server->client()->get($key)->flags));
    }
};

$exchange('theirs', 'ours', false);
$exchange('ours', 'theirs', false);
$showFlags('run_of_48', 'noise_of_140000', 'tail_of_140000', 'words_of_2000', 'copies_of_140000', 'distance_of_8192');
$exchange('ours', 'theirs', true);
$showFlags('runs', 'base64', 'hex_and_runs');
?>
--EXPECT--
theirs to ours: 351 []
ours to theirs: 351 []
run_of_48: "50"
noise_of_140000: "0"
tail_of_140000: "50"
words_of_2000: "50"
copies_of_140000: "50"
distance_of_8192: "50"
ours to theirs: 3 []
runs: "50"
base64: "30"
hex_and_runs: "30"
