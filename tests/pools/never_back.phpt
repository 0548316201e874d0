--TEST--
An item never comes back after a failover or a change of discovered nodes, and keys that did not move keep theirs
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/../patience/patience.inc';

$keys = '$keys = array_map(fn ($number) => $k . md5("$number"), range(1, 100));';
$fill = fn (array $workers, string $value) => runAll($workers, "$keys \$cache->setMulti(array_fill_keys(\$keys, '$value'));");
$found = fn (array $workers) => runAll($workers, "$keys \$cache = \$cache->nextRequest();
    return array_count_values(\$cache->getMulti(\$keys));");

echo "-- Discovery\n";
[$first, $second] = [Memcached::start(), Memcached::start()];
$endpoint = Endpoint::naming($first)->use();
$workers = callers(hosts(['mcproxy.discovery_interval' => '10ms']));
$become = function (Memcached ...$nodes) use ($endpoint, $workers, $second) {
    $endpoint->announce(...$nodes);
    foreach ($workers as $worker) {
        waitFor('the list to change', function () use ($worker, $second, $nodes) {
            $worker->run('$cache = $cache->nextRequest(); $cache->get("{$k}a");
                $cache->setMulti(array_fill_keys(array_map(fn ($n) => md5("$n") . "$mark", range(1, 30)), "x"));', [
                'mark' => $mark = uniqid('mark'),
            ]);
            return count($nodes) === 1 + (int) (bool) preg_grep("/$mark/", $second->client()->keys());
        });
    }
};
$fill($workers, 'old');
$become($first, $second);
$stayed = $found($workers);
showAll('some keys have moved', array_map(fn (array $counts) => $counts['old'] > 10 && $counts['old'] < 90, $stayed));
runAll($workers, '$moved = array_diff($keys, array_keys($cache->getMulti($keys)));
    $cache->setMulti(array_fill_keys($moved, "away"));');
$become($first);
show('after they are back, only the others are found', $found($workers) === $stayed);
showAll('and can be added', runAll($workers, '$key = current($moved); return [$cache->add($key, "new"), $cache->get($key)];'));
$become($first, $second);
show('nor does the node that returns serve them', $found($workers) === $stayed);

echo "-- Failover\n";
$homes = [Relay::before(Memcached::start()), Relay::before(Memcached::start())];
$open = [
    'Memcache' => '$client = new Memcache();',
    'Memcached' => '$client = new Memcached(); $client->setOption(Memcached::OPT_REMOVE_FAILED_SERVERS, true);',
];
foreach ($open as $class => $code) {
    $code .= 'foreach ($ports as $port) $client->addServer("127.0.0.1", $port);' . $keys;
    [$ours, $theirs] = [new Worker(ownHost()), new Worker(ownHost())];
    $on = fn (Worker $host, string $work) => $host->run("$code $work", ['k' => $class, 'ports' => array_column($homes, 'port')]);
    $set = fn (string $value) => $on($ours, "foreach (\$keys as \$key) \$client->set(\$key, '$value');");
    $count = fn (Worker $host) => $on($host, 'return array_count_values(array_filter(array_map($client->get(...), $keys)));');

    $set('old');
    $homes[0]->stop();
    // On Memcached, the call that finds a server dead fails.
    array_map($count, [$ours, $theirs]);
    $set('first outage');
    show("$class, another host sees what the stand-in has", $count($theirs));
    $homes[0]->restart();
    show('the first server is back', array_keys($count($ours)));
    $set('later');
    $homes[0]->stop();
    show('the next outage', array_keys($count($ours)));
    $homes[0]->restart();
}
?>
--EXPECT--
-- Discovery
some keys have moved: true
after they are back, only the others are found: true
and can be added: [true,"new"]
nor does the node that returns serve them: true
-- Failover
Memcache, another host sees what the stand-in has: {"first outage":100}
the first server is back: ["first outage"]
the next outage: ["later"]
Memcached, another host sees what the stand-in has: {"first outage":100}
the first server is back: ["first outage"]
the next outage: ["later"]
