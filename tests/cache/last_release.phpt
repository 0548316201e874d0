--TEST--
Cache: nodes on the last release step a contended counter without loss, and their invalidations reach late tags
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('last release');
?>
--FILE--
<?php
use McProxy\{Build, Cache};
use McProxy\Tests\{Memcached, Php, Relay, Shadow, Workers};

use function McProxy\Tests\{contend, show};

require __DIR__ . '/helpers.inc';

$server = Memcached::start();
// The delay makes steps overlap, however few cores there are.
$relay = Relay::before($server, 0.0005)->use();
$cache = new Cache($server->address());
[$new, $old] = [new Workers(6), new Workers(3, Php::lastRelease())];
foreach ([$new, $old] as $workers) {
    $workers->run('$cache = new McProxy\Cache(options: ["timeout" => 30]);');
}
$node = $old->all[0];
$shadow = new Shadow('n');

$count = count(contend($new, $server, 'n'));
show('It reads the count', $node->run('return $cache->get("n");') - $count);
show('In turns', $node->run('return $cache->increment("n");') - $count, $cache->increment('n') - $count);

$before = $shadow->steps($server);
$steps = 'return count(array_filter(array_map(fn () => $cache->increment("n"), range(1, 60))));';
$old->begin($steps);
show('At once', array_sum($new->run($steps)), array_sum($old->results()), $shadow->steps($server) - $before);
show('Both read', $cache->get('n') - $count, $node->run('return $cache->get("n");') - $count);

$node->run('$cache->touch("n", 900);');
show('Its touch', $cache->increment('n') - $count);
$node->run('$cache->set("n", 10);');
show('Its set', $cache->get('n'), $cache->increment('n'));

foreach (['deleteTags', 'expireTags'] as $method) {
    $cache->remember($method, 600, function (Build $build) use ($node, $method) {
        $node->run('$cache->$method(["late $method"]);', compact('method'));
        $build->tag("late $method");
        return 'overtaken';
    });
    show("Its $method", $cache->get($method));
}
?>
--EXPECT--
It reads the count: 0
In turns: 1 2
At once: 360 180 360
Both read: 542 542
Its touch: 543
Its set: 10 11
Its deleteTags: null
Its expireTags: null
