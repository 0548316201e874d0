--TEST--
This release and the last share a counter's sequence, and both get its last count
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('last release');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

Memcached::start()->use();
ini_set('mcproxy.timeout', '30');
[$new, $last] = [new Workers(4), new Workers(4, Php::lastRelease())];

$race = function (array $steps) use ($new, $last): array {
    $code = 'return array_map(fn ($step) => MC::increment("n", $step), $steps);';
    $last->begin($code, ['steps' => $steps]);
    return array_merge(...$new->run($code, ['steps' => $steps]), ...$last->results());
};
$agreeOn = fn (int $count) => [MC::get('n'), $last->all[0]->run('return MC::get("n");')] === [$count, $count];

$repeated = $astray = 0;
for ($round = 0; $round < 20; $round++) {
    $round % 2 ? MC::set('n', 100) : $last->all[0]->run('MC::set("n", 100);');
    $counts = $race([1, 1, 1, 1, 1]);
    sort($counts);
    $repeated += $counts !== range(101, 140);
    $astray += !$agreeOn(140);
    $race([1, -1, -1, 1]);
    $astray += !$agreeOn(140);
}
show('rounds with a count lost or repeated', $repeated);
show('rounds that left another count to get', $astray);
?>
--EXPECT--
rounds with a count lost or repeated: 0
rounds that left another count to get: 0
