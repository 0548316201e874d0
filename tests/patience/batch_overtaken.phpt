--TEST--
A batch of sets never undoes what another client did to one of its keys meanwhile
--FILE--
<?php
namespace McProxy\Tests;

require __DIR__ . '/patience.inc';

$server = Memcached::start()->use();
$rivals = callers();
// Commands are passed on one by one and slowly, which gives the rival time to act in the middle of a batch.
$relay = Relay::before($server, 0.001);
$slow = FaultyServer::before($relay)->use();
$writers = callers();

$changes = ['delete' => false, 'increment' => 8];
foreach ($changes as $change => $expected) {
    $undone = array_fill_keys(CLASSES, 0);
    foreach (CLASSES as $class) {
        for ($try = 0; $try < 3; $try++) {
            $keys = array_map(fn (int $number) => "$class.$change.$try.$number", range(1, 50));
            $item = itemName($class, $keys[0]);
            $rivals[$class]->run(<<<'PHP'
                $raw = new McProxy\Tests\Client($uri);
                $cache->get('connected');
                report($raw->get($item));
                while (!$raw->get($item)) {
                    usleep(50);
                }
                return $cache->$change($key);
                PHP, ['uri' => $server->uri(), 'key' => $keys[0], 'item' => $item, 'change' => $change]);
            $writers[$class]->run('$cache->setMulti(array_fill_keys($keys, 7));', ['keys' => $keys]);
            $isChanged = $rivals[$class]->result();
            $undone[$class] += (int) (!$isChanged || $rivals[$class]->run('return $cache->get($key);') !== $expected);
        }
    }
    showAll("$change is undone", $undone);
}
?>
--EXPECT--
delete is undone: 0
increment is undone: 0
