--TEST--
Requests on two hosts that miss a slow key build it once, and only a few times if its shape is new
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('symfony');
?>
--FILE--
<?php

use McProxy\Tests\{Memcached, Plain};

use function McProxy\Tests\{now, show};

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use();
$hosts = [Plain::host(8, ['mcproxy.hedge' => 20]), Plain::host(8, ['mcproxy.hedge' => 20])];
$stampede = static function (string $class, string $key, float $gap) use ($hosts): int {
    $at = now() + 0.05;
    foreach ($hosts as $host => $workers) {
        $workers->begin(<<<'PHP'
            $cache = new McProxy\Tests\Plain($class);
            McProxy\Tests\sleepUntil($at + (2 * $id + $host) * $gap);
            $built = $cache->builds($key, 0.3);
            McProxy\Cache::endRequest();
            return $built;
            PHP, compact('class', 'key', 'gap', 'at', 'host'));
    }
    return array_sum([...$hosts[0]->results(), ...$hosts[1]->results()]);
};
foreach ([...Plain::CLASSES, 'PSR-16', 'PSR-6'] as $number => $class) {
    $shape = 'report_' . chr(ord('p') + $number);
    // A busy machine may start several requests at once.
    $new = $stampede($class, "$shape.1", 0.01);
    show($class, $new <= 6 || $stampede($class, "{$shape}z.1", 0.03) <= 6, $stampede($class, "$shape.2", 0));
}
show('leases left', preg_grep('/^mcp1:g:/', $server->client()->keys()));
$stats = $hosts[0]->all[0]->run('return McProxy\Cache::stats();');
show('seen', $stats['host']['builds_saved'] >= 6 * 7, $stats['host']['waits_in_vain'], $stats['shapes']['report_p.#'] >= 0.3);
?>
--EXPECT--
Memcache: true 1
Memcached: true 1
MC: true 1
Cache: true 1
PSR-16: true 1
PSR-6: true 1
leases left: []
seen: true 0 true
