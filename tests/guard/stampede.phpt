--TEST--
Requests on two hosts that miss a slow key build it once, and once on each host if its site is new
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
$stampede = static function (string $class, array $keys, int $line) use ($hosts): int {
    $at = now() + 0.05;
    foreach ($hosts as $number => $workers) {
        $key = md5("$class $keys[$number]");
        // Code on another line is another site.
        $workers->begin(str_repeat("\n", $line) . <<<'PHP'
            $cache = new McProxy\Tests\Plain($class);
            McProxy\Tests\sleepUntil($at);
            $built = $cache->builds($key, 0.3);
            McProxy\Cache::endRequest();
            return $built;
            PHP, compact('class', 'key', 'at'));
    }
    return array_sum([...$hosts[0]->results(), ...$hosts[1]->results()]);
};
foreach ([...Plain::CLASSES, 'PSR-16', 'PSR-6'] as $line => $class) {
    // First a key for each host. A host that came late to a shared key would hit, and not learn that the site is slow.
    show($class, $stampede($class, ['a', 'b'], $line), $stampede($class, ['c', 'c'], $line));
}
show('leases left', preg_grep('/^mcp1:g:/', $server->client()->keys(withLeases: true)));
$stats = $hosts[0]->all[0]->run('return McProxy\Cache::stats();');
show('seen', $stats['host']['builds_saved'] >= 6 * 7, $stats['host']['waits_in_vain'], $stats['sites'][0]['build_time'] >= 0.3);
?>
--EXPECT--
Memcache: 2 1
Memcached: 2 1
MC: 2 1
Cache: 2 1
PSR-16: 2 1
PSR-6: 2 1
leases left: []
seen: true 0 true
