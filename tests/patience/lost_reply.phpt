--TEST--
A write whose reply is lost is not sent again
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$server = FaultyServer::before(Memcached::start())->use();
$workers = callers();
$writes = [
    'set' => '$cache->set($keys[2], "new");',
    'replace' => '$cache->replace($keys[2], "new");',
    'delete' => '$cache->delete($keys[2]);',
    'batch of sets' => '$cache->setMulti(array_fill_keys($keys, "new"));',
    'batch of deletes' => '$cache->deleteMulti($keys);',
];
foreach ($writes as $name => $write) {
    $sent = [];
    foreach (array_diff_key($workers, $name === 'replace' ? ['MC' => 0, 'Cache' => 0] : []) as $class => $worker) {
        $keys = array_map(fn (int $number) => strtr("$class.$name.$number", ' ', '_'), range(1, 5));
        $worker->run('$cache = $cache->nextRequest();
            $cache->setMulti(array_fill_keys($keys, "old"));
            $cache->get($keys[2]);', ['keys' => $keys]);
        $server->requests();
        $pattern = '/^(?!gets? )\w+ ' . preg_quote(itemName($class, $keys[2])) . '\b/';
        $server->on($pattern, Fault::dropReply());
        $worker->run($write);
        $sent[$class] = count(preg_grep($pattern, $server->requests()));
    }
    showAll($name, $sent);
}
?>
--EXPECT--
set: 1
replace: 1
delete: 1
batch of sets: 1
batch of deletes: 1
