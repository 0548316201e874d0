--TEST--
Once set has returned, increments that race it never resume the old sequence
--FILE--
<?php
use McProxy\Tests\{Memcached, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
ini_set('mcproxy.timeout', '30');
$workers = new Workers(6);

$resumed = $astray = 0;
for ($round = 0; $round < 60; $round++) {
    MC::set('n', 1000000);
    $counts = array_merge(...$workers->run(<<<'PHP'
        $counts = [];
        for ($i = 0; $i < 10; $i++) {
            $id === 0 && $i === 3 && MC::set('n', 0);
            $counts[] = MC::increment('n');
        }
        return $counts;
        PHP));
    $after = array_filter($counts, fn (int $count) => $count < 1000000);
    sort($after);
    $resumed += max(array_slice($counts, 3, 7)) >= 1000000;
    $astray += $after !== range(1, count($after)) || MC::get('n') !== count($after);
}
show('rounds that resumed it', $resumed);
show('rounds with a count lost, repeated or not mirrored', $astray);
?>
--EXPECT--
rounds that resumed it: 0
rounds with a count lost, repeated or not mirrored: 0
