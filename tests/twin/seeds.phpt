--TEST--
In the same pauses, cuts and races, a site loses no more on mcproxy than on the extension that it replaces
--SKIPIF--
<?php
require __DIR__ . '/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm', 'sockets', 'memcache', 'memcached', 'the speed to keep a timetable');
?>
--FILE--
<?php
// MCPROXY_SEEDS=17 plays another seed. scripts/twin plays many.
namespace McProxy\Tests\Twin;

use function McProxy\Tests\show;

require __DIR__ . '/bootstrap.inc';

$classes = TwinRun::classes();
$score = (new TwinRun(24))->play(TwinRun::seeds(getenv('MCPROXY_SEEDS') ?: '1-2'), $classes);

foreach ($classes as $class) {
    $harms = array_map(fn (Harm $harm) => $score->count($class, 'peer', $harm), Harm::of($class));
    show("The troubles harmed the peer of $class", array_sum($harms) > 0);
}
show('Ours is worse in', $score->worse());
echo $score->worse() ? $score->tables() . $score->traces() : '';
?>
--EXPECT--
The troubles harmed the peer of Memcached: true
The troubles harmed the peer of Memcache: true
The troubles harmed the peer of MC: true
The troubles harmed the peer of memcached-sessions: true
The troubles harmed the peer of memcache-sessions: true
Ours is worse in: []
