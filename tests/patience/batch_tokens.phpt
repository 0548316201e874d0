--TEST--
Of a batch and another client that delete the same keys, only one is told that it did
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$server = Memcached::start();
$raw = $server->client();
// Replies are held back, so the other client acts between the batch's first command and its first reply.
$relay = Relay::before($server, 0.05)->use();
$commands = fn () => array_intersect_key($raw->stats(), array_flip(['cmd_get', 'delete_hits']));
$keys = array_map(fn (int $number) => "token$number", range(1, 10));

// Cache::deleteMulti() does not tell whether a key was there.
$workers = callers(hosts(classes: array_diff(CLASSES, ['Cache'])));
$winners = [];
foreach ($workers as $class => $worker) {
    $worker->run('$cache->setMulti(array_fill_keys($keys, "unused"));', ['keys' => $keys]);
    $before = $commands();
    $worker->begin('return $cache->deleteMulti($keys);');
    waitFor('the batch to begin', fn () => $commands() !== $before);
    $taken = array_filter($keys, $raw->delete(...));
    $winners[$class] = (int) $worker->result() + (int) ($taken !== []);
}
showAll('winners', $winners);
showAll('a second time', runAll($workers, 'return $cache->deleteMulti($keys);'));

$raw->set('token2', 'unused');
show('each key', $workers['Memcached']->run('return array_map(
    fn ($result) => $result === Memcached::RES_NOTFOUND ? "not found" : $result,
    $cache->client->deleteMulti(["token1", "token2", "token3"]),
);'));
?>
--EXPECT--
winners: 1
a second time: false
each key: {"token1":"not found","token2":true,"token3":"not found"}
