--TEST--
A kept connection that the server closed while it was idle loses no write
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$server = FaultyServer::before(Memcached::start())->use();
$workers = callers();
$writes = [
    'set' => '$cache->set($keys[0], 5)',
    'add' => '$cache->add($keys[3], 5)',
    'increment' => '$cache->increment($keys[0])',
    'delete' => '$cache->delete($keys[0])',
    'batch of sets' => '$cache->setMulti(array_fill_keys($keys, 5))',
    'batch of deletes' => '$cache->deleteMulti(array_slice($keys, 0, 3))',
];
foreach ($writes as $name => $write) {
    // A class may keep one connection for batches, and another for the rest.
    runAll($workers, '$keys = array_map(fn ($number) => "$k$round.$number", range(0, 3));
        $cache->setMulti(array_fill_keys(array_slice($keys, 0, 3), 1));
        $cache->get($keys[0]);', ['round' => strtr($name, ' ', '_')]);
    $server->refuse();
    $server->heal();
    showAll($name, runAll($workers, "return [$write, array_map(\$cache->get(...), \$keys)];"));
}
show('logged', $log->lines());
?>
--EXPECT--
set: [true,[5,1,1,false]]
add: [true,[1,1,1,5]]
increment: [2,[2,1,1,false]]
delete: [true,[false,1,1,false]]
batch of sets: [true,[5,5,5,5]]
batch of deletes: [true,[false,false,false,false]]
logged: []
