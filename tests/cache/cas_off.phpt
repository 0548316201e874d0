--TEST--
With CAS off, no step is lost, and one caller's add replaces an ended value
--FILE--
<?php
use McProxy\Tests\{Memcached, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start('-C')->use();
ini_set('mcproxy.timeout', '30');
$cache = new McProxy\Cache();
$workers = new Workers(8);
$workers->run('$cache = new McProxy\Cache();');

foreach (['missing', 'cleared'] as $state) {
    $counts = array_merge(...$workers->run('return array_map(fn () => $cache->increment("n"), range(1, 250));'));
    sort($counts);
    show($state, $counts === range(1, 2000), $cache->get('n'));
    $cache->setMulti(array_fill(1, 50, 'old'));
    $cache->clear();
}
show('adds that won', array_sum(array_merge(...$workers->run('return array_map(fn ($key) => $cache->add("$key", 1), range(1, 50));'))));
?>
--EXPECT--
missing: true 2000
cleared: true 2000
adds that won: 50
