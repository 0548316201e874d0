--TEST--
Whatever becomes of the winner, its waiters are let in
--FILE--
<?php

use McProxy\Tests\{Memcached, Plain, Sandbox, Worker};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use();
$crowd = Plain::host(30, ['mcproxy.local_file' => $file = Sandbox::path('host')]);
$endings = [
    'it deletes the key' => static fn (Worker $winner, string $key) => $winner->run('$cache->delete($key);'),
    'it is killed' => static fn (Worker $winner) => $winner->kill(),
    'a node without the guard fills it' => static fn (Worker $winner, string $key) => $server->client()->set($key, 'x'),
    'its request ends' => static fn (Worker $winner) => $winner->close(),
];
$open = '$cache = new McProxy\Tests\Plain("Memcached"); McProxy\Cache::endRequest();';

// Under valgrind, the first wait of so many workers would outlast the winner's lease.
$crowd->all[0]->run($open . '$cache->builds("rehearsal:0", 0.3); $cache->get("rehearsal:1");');
$crowd->run($open . '$cache->builds("rehearsal:1", 0.3);');

foreach (array_keys($endings) as $number => $name) {
    $winner = Plain::host(1, ['mcproxy.local_file' => $file])->all[0];
    $key = 'page_' . chr(ord('p') + $number) . ':1';
    $winner->run($open . '$cache->builds("{$key}0", 0.6); $cache->get($key);', compact('key'));
    $before = $server->client()->stats()['get_misses'];
    $crowd->begin($open . 'return [$cache->builds($key, 0.3), McProxy\Cache::stats()["request"]];', compact('key'));
    waitFor('polls', static fn () => $server->client()->stats()['get_misses'] > $before + 150);
    $endings[$name]($winner, $key);
    $results = $crowd->results();
    $builds = array_sum(array_column($results, 0));
    show($name, $builds > 1 ? 'several' : $builds, array_sum(array_column(array_column($results, 1), 'wait_timeouts')));
}

$crowd->all[0]->run($open . '$cache->builds("quick:0", 0.05); $cache->get("quick:1");');
$counts = $crowd->all[1]->run($open . 'return $cache::counts(fn () => $cache->get("quick:1"), ...$names);', [
    'names' => ['guarded_misses', 'guard_waits', 'builds_saved', 'waits_in_vain', 'misses'],
]);
show('it hangs', $counts);
?>
--EXPECT--
it deletes the key: 1 0
it is killed: 1 0
a node without the guard fills it: 0 0
its request ends: "several" 0
it hangs: [1,1,0,1,1]
