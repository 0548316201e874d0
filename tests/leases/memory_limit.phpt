--TEST--
Wherever memory runs out in a remember, no live lease is left
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Fpm, Memcached};

use function McProxy\Tests\show;

require __DIR__ . '/../cache/helpers.inc';

$server = Memcached::start()->use();

// The page fills its heap, but for so many pages.
$fpm = Fpm::start(1)->page('index.php', <<<'PHP'
    ['class' => $class, 'pages' => $pages, 'key' => $key] = $_GET;
    $remember = $class === 'MC' ? MC::rememberMulti(...) : (new McProxy\Cache())->rememberMulti(...);
    $keys = array_map(fn (int $i) => "$key:$i", range(1, (int) $_GET['keys']));
    $values = array_fill_keys($keys, str_repeat('v', 3000));
    $build = fn () => $values;
    $hoard = array_fill(0, 40000, null);
    MC::get('connect');
    if (memory_get_usage()) {
        for ($i = 0; memory_get_usage(true) < (6 << 20); $i++) {
            $hoard[$i] = str_repeat('x', 4000);
        }
        $hoard[--$i] = null;
        gc_mem_caches();
        ini_set('memory_limit', (string) (6 << 20));
        for ($left = 510 - $pages; $left > 0; $left--) {
            $hoard[$i++] = str_repeat('x', 4000);
        }
    }
    $remember($keys, 600, $build);
    echo 'done';
    PHP);

$cache = new McProxy\Cache();
$classes = ['MC' => [MC::remember(...), MC::expire(...)], 'Cache' => [$cache->remember(...), $cache->expire(...)]];
foreach ($classes as $class => [$remember, $expire]) {
    foreach (['missing', 'stale'] as $state) {
        $endings = [];
        $timeouts = MC::stats()['request']['wait_timeouts'];
        foreach ([[1, range(0, 30)], [20, range(0, 120, 3)]] as [$keys, $spares]) {
            foreach ($spares as $pages) {
                $names = array_map(fn (int $i) => "$state-$keys-$pages:$i", range(1, $keys));
                foreach ($state === 'stale' ? $names : [] as $name) {
                    $remember($name, 600, fn () => random_bytes(3000));
                    $expire($name);
                }
                $body = $fpm->get("/index.php?class=$class&pages=$pages&keys=$keys&key=$state-$keys-$pages")->body;
                $endings[$body === 'done'] = true;
                $fpm->get('/none.php');
                array_map(fn (string $name) => $remember($name, 600, fn () => 1, stale: 0, wait: 0), $names);
            }
        }
        // Without PHP's own allocator, as under a checker, there is no limit.
        $left = MC::stats()['request']['wait_timeouts'] - $timeouts;
        show("$class, $state", $left, count($endings) === 2 || getenv('MCPROXY_CHECKER'));
    }
}
?>
--EXPECT--
MC, missing: 0 true
MC, stale: 0 true
Cache, missing: 0 true
Cache, stale: 0 true
