--TEST--
stats() and the slow log name the line that builds or waits, with exact counts and no key
--FILE--
<?php

use McProxy\Tests\{ErrorLog, Memcached, Plain, Sandbox};

use function McProxy\Tests\{awaitWaiters, show};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use();
$log = ErrorLog::capture();
$library = Sandbox::directory('site') . '/vendor/cache.php';
mkdir(dirname($library));
file_put_contents($library, <<<'PHP'
    <?php
    function fetch(string $key) { return MC::get($key); }
    function cached(string $key, callable $build)
    {
        $value = fetch($key);
        $value === false && MC::set($key, $build());
    }
    PHP);
$page = dirname($library, 2) . '/page.php';
file_put_contents($page, <<<'PHP'
    <?php
    function build() { McProxy\Tests\checkpoint(); return str_repeat('x', 1000); }
    function by_get() { cached('secret:1', build(...)); }
    function by_remember() { (new McProxy\Cache())->remember('secret:2', 60, fn () => build()); }
    PHP);

$workers = Plain::host(4, ['mcproxy.hedge' => 20, 'mcproxy.lease' => 20, 'mcproxy.slow_log' => '50ms']);
$workers->run('require $library; require $page;', compact('library', 'page'));
[$builder, $herd] = [$workers->all[0], array_slice($workers->all, 1)];
foreach (['by_get', 'by_remember'] as $function) {
    $builder->begin("$function();")->result();
    awaitWaiters(array_map(static fn ($worker) => $worker->begin("$function();")->process->pid, $herd));
    usleep(100_000);
    $builder->proceed();
    $workers->results();
}

$short = static fn (string $text) => str_replace(dirname($page), '', $text);
$sites = $builder->run('return McProxy\Cache::stats()["sites"];');
usort($sites, static fn (array $one, array $other) => $one['site'] <=> $other['site']);
foreach ($sites as $site) {
    echo $short("{$site['site']} from {$site['stack'][0]}\n");
    $counts = [$site['state'], $site['builds'], $site['builds_saved'], $site['waits'], $site['waits_in_vain']];
    show('  counts', $counts, $site['bytes'] > 1000, $site['build_time'] > 0.05, $site['wait_time'] > 0.15);
}

$server->pause();
$builder->begin('ini_set("mcproxy.timeout", "0.1"); fetch("secret:3");')->result();
$lines = preg_replace(['/\d+\.\d+ s/', '/sha256:\w+/'], ['N s', 'DIGEST'], array_map($short, $log->lines(true)));
show('waits', array_count_values(preg_grep('/for key/', $lines)));
show('calls', count(preg_grep('/Waited N s for server 127.0.0.1:\d+, at .+:\d+$/', $lines)) > 0);
show('keys', preg_grep('/secret/', [...$lines, serialize($sites)]));
?>
--EXPECT--
/page.php:3 from cached (/vendor/cache.php:5)
  counts: ["guarded",1,3,3,0] true true true
/page.php:4 from by_remember (/page.php:4)
  counts: ["guarded",1,3,3,0] true true true
waits: {"mcproxy: Waited N s for key DIGEST, at /page.php:3":3,"mcproxy: Waited N s for key DIGEST, at /page.php:4":3}
calls: true
keys: []
