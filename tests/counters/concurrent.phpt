--TEST--
32 processes that increment 100 times each get 3200 distinct counts, and get gives the last
--FILE--
<?php
use McProxy\Tests\{Memcached, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
ini_set('mcproxy.timeout', '30');
$workers = new Workers(32);

foreach ([3600, 0] as $timeout) {
    MC::set('n', 0, false, $timeout);
    $counts = array_merge(...$workers->run('return array_map(fn () => MC::increment("n"), range(1, 100));'));
    sort($counts);
    show("timeout $timeout", $counts === range(1, 3200), MC::get('n'));
}

// add leaves the shadow for the first increments to seed, which they race to do.
$wrong = 0;
for ($round = 0; $round < 20; $round++) {
    MC::add("k$round", 0);
    $counts = $workers->run('return MC::increment($key);', ['key' => "k$round"]);
    sort($counts);
    $wrong += $counts !== range(1, 32) || MC::get("k$round") !== 32;
}
show('wrong rounds without a shadow', $wrong);
?>
--EXPECT--
timeout 3600: true 3200
timeout 0: true 3200
wrong rounds without a shadow: 0
