--TEST--
What a builder makes from a stale value is stale, across classes, levels and Fibers
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\{Memcached, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../cache/helpers.inc';

Memcached::start()->use();
$cache = new Cache();
$other = new Worker();
$other->run('$cache = new McProxy\Cache();');

$classes = [
    'MC' => ['MC::', MC::remember(...), MC::expire(...)],
    'Cache' => ['$cache->', $cache->remember(...), $cache->expire(...)],
];
$round = 0;

// Leaves the price stale at 10 while another process builds 20, and gives a reader of it.
$rebuilding = function (string $class) use ($classes, $other, &$round): Closure {
    [$prefix, $remember, $expire] = $classes[$class];
    $key = 'price' . ++$round;
    $remember($key, 9000, fn () => 10);
    $expire($key);
    $other->run("return {$prefix}remember(\$key, 9000, fn () => checkpoint());", ['key' => $key]);
    return fn () => $remember($key, 9000, fn () => 'built twice');
};
$land = fn () => $other->proceed(20)->result();

foreach (array_keys($classes) as $inner) {
    foreach ($classes as $outer => [, $remember]) {
        $price = $rebuilding($inner);
        $page = fn () => $remember("page$round", 9000, fn () => 'costs ' . $price());
        $site = fn () => $remember("site$round", 9000, $page);
        $during = $site();
        $land();
        show("$inner in $outer in $outer", $during, $site(), $remember("site$round", 9000, fn () => 'built again'));
    }
}

$isFresh = fn (string $key, callable $build) => [$cache->remember($key, 9000, $build), $cache->has($key)];

$price = $rebuilding('MC');
show('MC::get', ...$isFresh('by get', fn () => MC::get("price$round")));
show('A batch', $cache->rememberMulti(['a', 'b'], 9000, fn () => ['a' => $price(), 'b' => 1]), $cache->getMulti(['a', 'b']));
show('A fresh value', ...$isFresh('by fresh', fn () => MC::remember('fresh', 60, fn () => 1)));

$tainted = new Fiber(fn () => $isFresh('tainted', fn () => [Fiber::suspend(), $price()][1]));
$clean = new Fiber(fn () => $isFresh('clean', fn () => Fiber::suspend()));
$tainted->start();
$clean->start();
$price();
$tainted->resume();
$clean->resume('own');
show('Two Fibers', $tainted->getReturn(), $clean->getReturn());
show('A Fiber that the builder runs', ...$isFresh('by fiber', function () use ($price) {
    ($fiber = new Fiber($price))->start();
    return $fiber->getReturn();
}));
$land();

$cache->remember('rate', 9000, fn () => 1);
$cache->expire('rate');
show('staleIfError', ...$isFresh(
    'by error',
    fn () => $cache->remember('rate', 9000, fn () => throw new Exception(), staleIfError: true)
));

$row = 10;
$page = function () use ($cache, &$row) {
    $price = fn () => $cache->remember('price', 9000, fn () => $row, tags: ['p'], defer: true);
    return $cache->remember('page', 9000, fn () => 'costs ' . $price(), tags: ['p'], defer: true);
};
$page();
$row = 20;
$cache->expireTags(['p']);
$before = $page();
Cache::endRequest();
show('Both deferred', $before, $cache->get('page'));
?>
--EXPECT--
MC in MC in MC: "costs 10" "costs 20" "costs 20"
MC in Cache in Cache: "costs 10" "costs 20" "costs 20"
Cache in MC in MC: "costs 10" "costs 20" "costs 20"
Cache in Cache in Cache: "costs 10" "costs 20" "costs 20"
MC::get: 10 false
A batch: {"a":10,"b":1} []
A fresh value: 1 true
Two Fibers: [10,false] ["own",true]
A Fiber that the builder runs: 10 false
staleIfError: 1 false
Both deferred: "costs 10" "costs 20"
