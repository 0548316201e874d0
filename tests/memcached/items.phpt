--TEST--
Each reads what the other wrote, for every type, serializer and compression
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

$server = Memcached::start('-I', '4m');
$nodes = [
    'theirs' => new Worker(Php::memcachedNode()),
    'ours' => new Worker(Php::providing([], 'igbinary', 'msgpack')),
];
$prepare = <<<'PHP'
    mt_srand(1);
    $client = new Memcached();
    $client->addServer('127.0.0.1', $port);
    $client->setOptions([Memcached::OPT_SERIALIZER => $serializer, Memcached::OPT_COMPRESSION_TYPE => $compression]);
    $words = static fn (int $count) => implode(' ', array_map(static fn () => mt_rand(0, 400), range(1, $count)));
    $noise = implode(array_map(static fn () => chr(mt_rand(0, 255)), range(1, 9000)));
    $values = [
        '', "\0\r\n", 0, PHP_INT_MIN, PHP_INT_MAX, 0.0, 0.5, -1e-300, 1e25, 0.1 + 0.2, INF, -INF, NAN, true, false,
        null, [], ['a' => [1.5, null]], (object) ['a' => 1], $words(900), $words(60000), str_repeat('x', 300000),
        str_repeat($noise, 12), array_fill(0, 500, 1.5),
    ];
    PHP;
$write = "$prepare return \$client->flush() && \$client->setMulti(\$values);";
$read = "$prepare return md5(serialize(\$client->getMulti(array_keys(\$values)))) . \$client->getResultCode();";
$flags = [];

foreach (range(1, 5) as $serializer) {
    foreach ([1, 2] as $compression) {
        $variables = ['port' => $server->port] + compact('serializer', 'compression');
        $results = [];
        foreach ($nodes as $name => $writer) {
            $writer->run($write, $variables) || show('not written', $name, $variables);
            $flags[$name][$server->client()->get('23')->flags] = true;
            foreach ($nodes as $reader) {
                $results[] = $reader->run($read, $variables);
            }
        }
        count(array_unique($results)) === 1 || show('differ', $variables, $results);
    }
}
foreach ($flags as $name => $seen) {
    show($name, implode(' ', array_map(dechex(...), array_keys($seen))));
}
?>
--EXPECT--
theirs: "34 54 35 55 36 56 37 57"
ours: "34 54 35 55 36 56 37 57"
