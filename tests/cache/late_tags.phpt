--TEST--
Cache: a tag that is named late is voided by its own invalidation, or by a step of the epoch that left no list
--FILE--
<?php
use McProxy\{Build, Cache};
use McProxy\Tests\Memcached;

use function McProxy\Tests\{elsewhere, show};

require __DIR__ . '/helpers.inc';

$client = Memcached::start()->use()->client();
$cache = new Cache();
$other = elsewhere();
$invalidate = fn (string $method, string ...$tags) => $other->run('$cache->$method($tags);', compact('method', 'tags'));

/** How many of 15 calls build. Each build names a tag that no other has, after $during($tag). */
$builds = function (string $key, callable $during) use ($cache): int {
    $count = 0;
    foreach (range(1, 15) as $call) {
        $cache->remember($key, 600, function (Build $build) use ($key, $during, &$count) {
            $during($tag = $key . ++$count);
            $build->tag($tag);
        }, stale: 0);
    }
    return $count;
};
$lists = fn () => preg_grep('/^mcp1:e:/', $client->keys());

foreach (['deleteTags', 'expireTags'] as $method) {
    show("$method, other tags", $builds("a$method", function () use ($invalidate, $method) {
        array_map(fn (int $n) => $invalidate($method, "other$n", 'more'), range(1, 5));
    }));
    show('its own, among others', $builds("b$method", function (string $tag) use ($invalidate, $method) {
        $invalidate($method, 'before');
        $invalidate($method, 'one', $tag, 'two');
        $invalidate($method, 'after');
    }));
}
$invalidate('deleteTags', 'adeleteTags1');
show('A value that was kept still has its tag', $cache->has('adeleteTags'), $cache->has('aexpireTags'));

show('A list is evicted', $builds('evicted', function (string $tag) use ($invalidate, $client, $lists) {
    $earlier = $lists();
    $invalidate('deleteTags', 'other');
    $tag === 'evicted1' && array_map($client->delete(...), array_diff($lists(), $earlier));
}));
?>
--EXPECT--
deleteTags, other tags: 1
its own, among others: 15
expireTags, other tags: 1
its own, among others: 15
A value that was kept still has its tag: false true
A list is evicted: 2
