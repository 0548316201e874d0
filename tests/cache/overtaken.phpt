--TEST--
Cache: an invalidation during a build wins
--FILE--
<?php
use McProxy\{Build, Cache};
use McProxy\Tests\Memcached;

use function McProxy\Tests\{elsewhere, show};

require __DIR__ . '/helpers.inc';

$client = Memcached::start()->use()->client();
$cache = new Cache();
$other = elsewhere();

$calls = [
    'named' => fn ($during) => $cache->remember('k', 60, fn () => $during(), tags: ['t']),
    'tag first' => fn ($during) => $cache->remember('k', 60, fn (Build $b) => $b->tag('t') ?? $during()),
    'tag last' => fn ($during) => $cache->remember('k', 60, fn (Build $b) => [$during(), $b->tag('t')][0]),
    'batch' => fn ($during) => $cache->rememberMulti(['k'], 60, fn ($keys, Build $b) => ['k' => [$during(), $b->tag('t')][0]]),
    'deferred' => fn ($during) => [$cache->remember('k', 60, fn (Build $b) => [$during(), $b->tag('t')][0], defer: true), Cache::endRequest()],
];
$starts = [
    'empty' => fn () => null,
    'stale' => fn () => $cache->set('k', 'old') && $cache->expire('k'),
    'stale by its tag' => fn () => $cache->set('k', 'old', tags: ['t']) && $cache->expireTags(['t']),
    'cleared' => fn () => $cache->set('k', 'old', tags: ['t']) && $cache->clear(),
];
$invalidations = ['has("k")', 'deleteTags(["t"])', 'expireTags(["t"])', 'clear()', 'delete("k")', 'expire("k")', 'set("k", "set")',
    'deleteTags(["t"]); $cache->set("j", 1, tags: ["t"])', 'clear(); $cache->set("j", 1)'];

foreach ($invalidations as $invalidation) {
    $outcomes = [];
    foreach ($calls as $callName => $call) {
        foreach ($starts as $startName => $start) {
            $client->request("flush_all\r\n");
            Cache::endRequest();
            $start();
            $call(fn () => $other->run("\$cache->$invalidation; McProxy\\Cache::endRequest();") ?? 'overtaken');
            $first = $cache->get('k', 'miss');
            $call(fn () => 'next');
            $outcomes["$first, then {$cache->get('k', 'miss')}"][] = "$callName, $startName";
        }
    }
    show($invalidation, count($outcomes) > 1 ? $outcomes : key($outcomes));
}
?>
--EXPECT--
has("k"): "overtaken, then overtaken"
deleteTags(["t"]): "miss, then next"
expireTags(["t"]): "miss, then next"
clear(): "miss, then next"
delete("k"): "miss, then next"
expire("k"): "miss, then next"
set("k", "set"): "set, then set"
deleteTags(["t"]); $cache->set("j", 1, tags: ["t"]): "miss, then next"
clear(); $cache->set("j", 1): "miss, then next"
