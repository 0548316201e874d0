--TEST--
Negative and fractional counts are stepped as an old node steps them
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Worker, Workers};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use();
ini_set('mcproxy.timeout', '30');
$old = new Worker(Php::oldNode());
$old->run('$node = new McProxy\Tests\OldNode($host, $port);', ['host' => $server->host, 'port' => $server->port]);
$nodes = [
    fn (string $method, mixed ...$given) => $old->run('return @$node->$method(...$given);', ['method' => $method, 'given' => $given]),
    fn (string $method, mixed ...$given) => MC::$method(...$given),
];

mt_srand(2009);
$differing = [];
$stored = [];
foreach ([-5, -1, 0, 2, 5, false, '-3', -2.5, 0.25, 1.5, '1.5'] as $start) {
    foreach ([[1, 1, 9], [-1, -1, 3], [-3, -3, -3], [0, -7, 8], [6, -20, 1]] as $steps) {
        $answers = [];
        foreach (['old' => fn () => 0, 'new' => fn () => 1, 'mixed' => fn () => mt_rand(0, 1)] as $fleet => $pick) {
            $key = "$fleet:" . json_encode([$start, $steps]);
            $nodes[(int) ($fleet === 'new')]('set', $key, $start);
            foreach ($steps as $step) {
                $answers[$fleet][] = [(int) $nodes[$pick()]('increment', $key, $step), $nodes[$pick()]('get', $key)];
            }
            $answers[$fleet] === $answers['old'] || $differing[$key] = $answers;
        }
        $stored["$start by $steps[0]"] = $answers['new'][0][1];
    }
}
show('differing', array_slice($differing, 0, 3));
show('stored', $stored['-5 by 1'], $stored['0 by -1'], $stored['1.5 by 1']);

$workers = new Workers(8);
foreach ([-100, 0.5] as $start) {
    MC::set('n', $start);
    $counts = array_merge(...$workers->run('return array_map(fn () => MC::increment("n"), range(1, 25));'));
    show("200 steps at once from $start", count(array_unique($counts)), MC::get('n'));
}
?>
--EXPECT--
differing: []
stored: -4 -1 2.5
200 steps at once from -100: 200 100
200 steps at once from 0.5: 200 200.5
