--TEST--
Cache: a contended counter moves to incr, loses no step, and stays an ordinary value
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
// A 32-bit PHP counts by cas alone.
McProxy\Tests\Skip::unless('64-bit integers');
?>
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\{Memcached, Relay, Shadow, Workers};

use function McProxy\Tests\{contend, show};

require __DIR__ . '/helpers.inc';

$server = Memcached::start();
// The delay makes steps overlap, however few cores there are.
$relay = Relay::before($server, 0.0005)->use();
$cache = new Cache($server->address());
$workers = new Workers(16);
$workers->run('$cache = new McProxy\Cache(options: ["timeout" => 30]);');
$shadow = new Shadow('n');

array_map(fn () => $cache->increment('alone'), range(1, 50));
show('Uncontended', $cache->get('alone'), $server->client()->get((new Shadow('alone'))->name));

$counts = contend($workers, $server, 'n');
$before = $shadow->steps($server);
$trips = $relay->tripsOf(function () use ($workers, &$counts) {
    $counts = array_merge($counts, ...$workers->run('return array_map(fn () => $cache->increment("n"), range(1, 50));'));
});
sort($counts);
show('Each count once', $counts === range(1, $count = count($counts)), $cache->get('n') === $count);
show('Steps by incr', $shadow->steps($server) - $before);
show('At most 3.5 round trips a step', $trips <= 3.5 * 800 ?: $trips / 800);

$gained = fn (mixed $value) => is_int($value) ? $value - $count : $value;
show('Other reads', $gained($cache->getMulti(['n', 'alone'])['n']), $gained($cache->remember('n', 600, fn () => 'built')));
show('Down, below 0', $gained($cache->increment('n', -1_000_000)), $gained($cache->increment('n', 1_000_000)));
show('A large step', $gained($cache->increment('n', 1 << 40)) === 1 << 40, $gained($cache->increment('n', -(1 << 40))));
show('An overflow', $cache->increment('n', PHP_INT_MAX), $gained($cache->get('n')));
show('touch', $cache->touch('n', 900), $gained($cache->increment('n')), $cache->add('n', 0));
$server->client()->delete($shadow->name);
show('The shadow is evicted', $gained($cache->get('n')), $gained($cache->increment('n')), $gained($cache->get('n')));

$resets = [
    'set' => fn () => $cache->set('n', 10),
    'delete' => fn () => $cache->delete('n'),
    'expire' => fn () => $cache->expire('n'),
    'clear' => $cache->clear(...),
];
foreach ($resets as $name => $reset) {
    $reset();
    $first = $cache->increment('n');
    // The old shadow is still there, and the count must not take its steps for new ones.
    $stood = $shadow->steps($server);
    for ($counts = []; $shadow->steps($server) === $stood;) {
        $counts = array_merge($counts, ...$workers->run('return array_map(fn () => $cache->increment("n"), range(1, 5));'));
    }
    sort($counts);
    show("After $name", $first, $counts === range($first + 1, $first + count($counts)), $cache->get('n') === end($counts));
}
?>
--EXPECT--
Uncontended: 50 null
Each count once: true true
Steps by incr: 800
At most 3.5 round trips a step: true
Other reads: 0 0
Down, below 0: -1000000 0
A large step: true 0
An overflow: false 0
touch: true 1 false
The shadow is evicted: 1 2 2
After set: 11 true true
After delete: 1 true true
After expire: 1 true true
After clear: 1 true true
