--TEST--
Keys are placed as php-memcached places them, by every method, hash and weight
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcached');
?>
--FILE--
<?php

use McProxy\Tests\{Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$code = <<<'PHP'
    $client = new Memcached();
    $servers = [['10.0.0.2', 11211, 1], ['10.0.0.1', 11212, 4], ['/run/cache.sock', 0, 2], ['10.0.0.3', 11211, 0]];
    $add = static fn () => $oneByOne
        ? array_map(static fn (array $server) => $client->addServer(...$server), $servers)
        : $client->addServers($servers);
    $optionsFirst ? [$client->setOptions($options), $add()] : [$add(), $client->setOptions($options)];
    $place = static fn (int $i) => implode(' ', $client->getServerByKey($i % 2 ? "key $i" : "ключ:$i"));
    return [$client->getServerList(), array_map($place, range(1, 2000))];
    PHP;
$theirs = new Worker(Php::memcachedNode());
$ours = new Worker(Php::providing());
$distribution = McProxy\Memcached::OPT_DISTRIBUTION;
$ketama = McProxy\Memcached::OPT_LIBKETAMA_COMPATIBLE;
$all = [[], [$distribution => 1], [$ketama => true], [$ketama => false], [McProxy\Memcached::OPT_SORT_HOSTS => true]];
// A 32-bit libmemcached lacks the two hashes of 64 bits.
foreach ([1, 2, 5, 6, 8, ...PHP_INT_SIZE === 8 ? [3, 4] : []] as $hash) {
    $all[] = [McProxy\Memcached::OPT_HASH => $hash, $distribution => $hash % 2];
}
$placements = [];
foreach ($all as $options) {
    foreach ([[true, true], [true, false], [false, true], [false, false]] as [$oneByOne, $optionsFirst]) {
        $variables = compact('options', 'oneByOne', 'optionsFirst');
        $placements[] = $placement = $theirs->run($code, $variables);
        if ($ours->run($code, $variables) !== $placement) {
            show('differs', $variables);
        }
    }
}
show('more than ten ways', count(array_unique($placements, SORT_REGULAR)) > 10);
?>
--EXPECT--
more than ten ways: true
