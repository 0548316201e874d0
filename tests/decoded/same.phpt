--TEST--
A decoded copy cannot be told from a fresh decoding, whether it is counted or frozen on read-only pages
--FILE--
<?php

use McProxy\Tests\{Memcached, Php, Sandbox};

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
$script = Sandbox::file('play.php', sprintf(<<<'PHP'
    <?php
    require %s;
    $play = fn (string $seed) => McProxy\Tests\Decoded\play((int) $seed, "$argv[1]:$seed");
    echo implode("\n", array_unique(array_map($play, array_slice($argv, 2)))), "\n";
    PHP, var_export(__DIR__ . '/play.inc', true)));

// MCPROXY_SEEDS=1-200 plays more seeds.
$ends = array_map(intval(...), explode('-', getenv('MCPROXY_SEEDS') ?: '1-3'));
$hot = ['opcache.jit_buffer_size' => '16M', 'opcache.jit_hot_func' => 2, 'opcache.jit_hot_loop' => 2];
foreach (['counted', 'frozen', 'disable', 'tracing', 'function'] as $number => $mode) {
    // A PHP without opcache plays all five without it.
    $extensions = $number > 1 && Php::has('opcache') ? ['mcproxy', 'opcache'] : ['mcproxy'];
    $ini = ['mcproxy.protect_decoded' => (int) ($number > 0), 'opcache.jit' => $number > 1 ? $mode : 'disable'];
    $seeds = array_map(static fn (int $seed) => (string) (5 * $seed + $number), range($ends[0], end($ends)));
    $players[$mode] = (new Php($extensions, $ini + $hot))->start($script, $mode, ...$seeds);
}
foreach ($players as $mode => $player) {
    echo "$mode: ", Php::outcome($player);
}
?>
--EXPECT--
counted: same, from copies
frozen: same, from copies
disable: same, from copies
tracing: same, from copies
function: same, from copies
