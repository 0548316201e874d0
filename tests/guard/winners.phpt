--TEST--
Whatever becomes of the winner, its waiters are let in
--FILE--
<?php

use McProxy\Tests\{Memcached, Plain, Sandbox, Worker};

use function McProxy\Tests\{show, waitFor};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use();
$crowd = Plain::host(30, ['mcproxy.local_file' => $file = Sandbox::path('host'), 'mcproxy.lease' => 30]);
$endings = [
    'it deletes the key' => static fn (Worker $winner, string $key) => $winner->run('$cache->delete($key);'),
    'it is killed' => static fn (Worker $winner) => $winner->kill(),
    'a node without the guard fills it' => static fn (Worker $winner, string $key) => $server->client()->set($key, 'x'),
    'its request ends' => static fn (Worker $winner) => $winner->close(),
];
// Each round has the code on a line of its own, which makes it another site. A winner returns before it builds.
$code = static fn (int $line) => str_repeat("\n", $line) . <<<'PHP'
    $cache = new McProxy\Tests\Plain('Memcached');
    McProxy\Cache::endRequest();
    if (($builds = $cache->get($key) === false) && $seconds) {
        usleep((int) ($seconds * 1e6));
        $cache->set($key, 'built');
    }
    return [$builds, McProxy\Cache::stats()['request']];
    PHP;

foreach (array_keys($endings) as $line => $name) {
    $winner = Plain::host(1, ['mcproxy.local_file' => $file])->all[0];
    $winner->run($code($line), ['key' => "taught:$line", 'seconds' => 0.01]);
    $winner->run($code($line), ['key' => $key = "page:$line", 'seconds' => 0]);
    $before = $server->client()->stats()['get_misses'];
    $crowd->begin($code($line), ['key' => $key, 'seconds' => 0.3]);
    waitFor('polls', static fn () => $server->client()->stats()['get_misses'] > $before + 90);
    $endings[$name]($winner, $key);
    $results = $crowd->results();
    $builds = array_sum(array_column($results, 0));
    show($name, $builds > 1 ? 'several' : $builds, max(array_column(array_column($results, 1), 'wait_time')) < 15);
}

$crowd->all[0]->run($code(9), ['key' => 'hung', 'seconds' => 0]);
[, $counts] = $crowd->all[1]->run($code(9), ['key' => 'hung', 'seconds' => 0]);
show('it hangs', $counts['guard_waits'], $counts['builds_saved'], $counts['waits_in_vain'], $counts['misses']);
?>
--EXPECT--
it deletes the key: "several" true
it is killed: 1 true
a node without the guard fills it: 0 true
its request ends: "several" true
it hangs: 1 0 1 1
