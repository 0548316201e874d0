--TEST--
Cache: local copies and prefetching save round trips, and heed the host's own writes
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\{Memcached, Relay};

use function McProxy\Tests\show;

require __DIR__ . '/helpers.inc';

$relay = Relay::before(Memcached::start())->use();
$writer = new Cache();
$writes = ['set' => ['b', 'new'], 'increment' => ['b'], 'delete' => ['b'], 'expire' => ['b'], 'touch' => ['b', 0],
    'deleteTags' => [['t']], 'expireTags' => [['t']], 'clear' => []];

foreach (['local_ttl', 'prefetch'] as $option) {
    $cache = new Cache(options: [$option => 600]);
    $page = fn () => array_map($cache->get(...), ['a', 'b', 'c', 'd']);
    $after = $trips = [];
    foreach ($writes as $method => $arguments) {
        $writer->setMulti(['a' => 1, 'c' => 1, 'd' => 1]);
        $writer->set('b', 1, tags: ['t']);
        // A page that is preempted drops what it has fetched ahead.
        for ($round = 0; $round < 6 || ($method === 'set' && $trips[$method] > 1 && $round < 30); $round++) {
            Cache::endRequest();
            $trips[$method] = $relay->tripsOf($page);
        }
        Cache::endRequest();
        $cache->get('a');
        $writer->$method(...$arguments);
        $after[$method] = $cache->get('b');
    }
    show($option, $trips['set'], $after);
}
?>
--EXPECT--
local_ttl: 0 {"set":"new","increment":2,"delete":null,"expire":null,"touch":null,"deleteTags":null,"expireTags":null,"clear":null}
prefetch: 1 {"set":"new","increment":2,"delete":null,"expire":null,"touch":null,"deleteTags":null,"expireTags":null,"clear":null}
