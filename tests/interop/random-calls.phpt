--TEST--
A seeded sequence of calls gets the same answers from an old node, the extension and a fleet of both
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

// Long keys, and counts that are negative or have a fraction, have tests of their own.
mt_srand(2009);
$pick = fn (array $choices) => $choices[mt_rand(0, count($choices) - 1)];
// pecl/memcache sends a negative timeout as an unsigned number, which a 32-bit memcached refuses.
$timeouts = PHP_INT_SIZE === 8 ? [3600, '600', 600, -1] : [3600, '600', 600];
$calls = [];
for ($i = 0; $i < 2000; $i++) {
    $counter = $pick(['n', 'm m', 'счёт', 7]);
    $key = $pick(['a', 'b b', 'ü', '', '0', 1.5, str_repeat('k', 240)]);
    $options = [$pick([false, 0, 2, 0x10000]), $pick($timeouts)];
    $calls[] = $pick([
        ['get', [$key]],
        ['get', [$counter]],
        ['set', [$key, $pick(['x', '', 1.5, null, true, [1, ['k' => "\0"]], str_repeat('ab', 15000)]), ...$options]],
        ['set', [$counter, $pick([0, 5, false, PHP_INT_MAX >> 23]), ...$options]],
        ['increment', [$counter]],
        ['increment', [$counter, mt_rand(0, 9)]],
        ['delete', [$pick([$key, $counter])]],
    ]);
}

$old = new Worker(Php::oldNode());
$ask = [
    'old' => fn (array $calls) => $old->run('return array_map(fn ($call) => $node->{$call[0]}(...$call[1]), $calls);', ['calls' => $calls]),
    'new' => fn (array $calls) => array_map(fn (array $call) => MC::{$call[0]}(...$call[1]), $calls),
];
foreach (['old' => ['old'], 'new' => ['new'], 'mixed' => ['old', 'new']] as $fleet => $nodes) {
    $server = Memcached::start()->use();
    $old->run('$node = new McProxy\Tests\OldNode($host, $port);', ['host' => $server->host, 'port' => $server->port]);
    $answers[$fleet] = array_merge(...array_map(fn (array $some) => $ask[$pick($nodes)]($some), array_chunk($calls, 5)));
}

show('over half of the answers are not false', count(array_keys($answers['old'], false, true)) < 1000);
foreach (['new', 'mixed'] as $fleet) {
    $differing = array_filter($calls, fn (int $i) => $answers[$fleet][$i] !== $answers['old'][$i], ARRAY_FILTER_USE_KEY);
    show("calls that differ, $fleet", array_slice($differing, 0, 3, true));
}
?>
--EXPECT--
over half of the answers are not false: true
calls that differ, new: []
calls that differ, mixed: []
