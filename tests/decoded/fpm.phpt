--TEST--
Under FPM a decoded copy outlasts its request, and is freed only after the last request that had it
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm', 'opcache');
?>
--FILE--
<?php

use McProxy\Tests\{Fpm, Memcached, Php};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
$fpm = Fpm::start(1, new Php(['mcproxy', 'opcache'], ['mcproxy.protect_decoded' => 1, 'mcproxy.decoded_size' => '1M']));
$fpm->page('play.php', sprintf(<<<'PHP'
    require %s;
    echo McProxy\Tests\Decoded\play((int) $_GET['seed'], 'fpm', isset($_GET['stores']));
    PHP, var_export(__DIR__ . '/play.inc', true)));
foreach (['seed=1&stores', 'seed=1', 'seed=2&stores', 'seed=2'] as $query) {
    show($query, $fpm->get("/play.php?$query")->body);
}

// PHP keeps patterns beyond a request, and the names of stream wrappers until after the extensions' last hook.
$fpm->page('replace.php', <<<'PHP'
    $store = fn (int $n) => MC::set('names', ["/a{1,$n}/", "scheme$n", str_repeat('x', 100_000)]);
    $store($round = (int) $_GET['round']);
    $names = array_map(fn () => MC::get('names'), range(1, 8))[7];
    stream_wrapper_register($names[1], stdClass::class);
    $store($round + 100);
    array_map(fn () => MC::get('names'), range(1, 8));
    $hits = McProxy\Cache::stats()['request']['decoded_hits'];
    echo preg_match($names[0], 'a'), preg_match('/a{1,1}/', 'a'), " $names[1] ", $hits >= 12 ? 'copies' : $hits;
    PHP);
$pages = array_map(static fn (int $round) => $fpm->get("/replace.php?round=$round")->body, range(1, 20));
show('replaced while in use', $pages[0], $pages[19], count(preg_grep('/^11 scheme\d+ copies$/', $pages)));
?>
--EXPECT--
seed=1&stores: "same, from copies"
seed=1: "same, from copies"
seed=2&stores: "same, from copies"
seed=2: "same, from copies"
replaced while in use: "11 scheme1 copies" "11 scheme20 copies" 20
