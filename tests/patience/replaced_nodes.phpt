--TEST--
A long-lived worker closes its connections to nodes that have been replaced
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$nodes = array_map(fn () => Memcached::start(), range(1, 8));
$connections = fn (Memcached $node) => $node->client()->stats()['curr_connections'];
$own = $connections($nodes[0]);
$endpoint = Endpoint::naming($nodes[0])->use();
$workers = callers(hosts(['mcproxy.discovery_interval' => '10ms']));

foreach ($nodes as $node) {
    $endpoint->announce($node);
    waitFor('every class to use the node', function () use ($workers, $node) {
        runAll($workers, '$cache = $cache->nextRequest();
            $cache->setMulti(["{$k}a" => 1, "{$k}b" => 1, "{$k}c" => 1]);
            $cache->set("{$k}d", 1);');
        // Shadows and markers are items too, and must not pass for a class that has yet to come.
        return count(preg_grep('/\.[a-d]$/', $node->client()->keys())) === 4 * count($workers);
    });
}

// A server notices a closed one a moment later.
$open = fn () => array_sum(array_map(
    fn (Memcached $node) => $connections($node) - $own,
    array_slice($nodes, 0, -1),
));
for ($deadline = now() + patience() / 10; $open() > 0 && now() < $deadline;) {
    usleep(10000);
}
show('connections to the old nodes', $open());
?>
--EXPECT--
connections to the old nodes: 0
