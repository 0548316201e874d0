--TEST--
Cache: evicting any items revives nothing
--FILE--
<?php
use McProxy\{Build, Cache};
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/helpers.inc';

$client = Memcached::start()->use()->client();
$cache = new Cache();
$names = ['mcp1:=:n', 'mcp1:=:e', 'mcp1:=:t=t', 'mcp1:=:t=u'];

foreach (['deleteTags' => [['t']], 'expireTags' => [['t']], 'clear' => []] as $method => $arguments) {
    $revived = [];
    for ($set = 0; $set < 16; $set++) {
        $invalidate = function () use ($cache, $method, $arguments, $client, $names, $set) {
            $cache->$method(...$arguments);
            array_map($client->delete(...), array_filter($names, fn ($bit) => $set >> $bit & 1, ARRAY_FILTER_USE_KEY));
            Cache::endRequest();
        };
        $client->request("flush_all\r\n");
        Cache::endRequest();
        $cache->set('set', 1, tags: ['t', 'u']);
        $cache->remember('built', 60, fn (Build $b) => [$invalidate(), $b->tag('t')]);
        $revived += $cache->getMulti(['set', 'built']);
        // This makes the markers again.
        $revived += $cache->remember('new', 60, fn () => [], tags: ['t', 'u']) + $cache->getMulti(['set', 'built']);
    }
    show($method, $revived, $cache->has('new'));
}
show('No other markers', array_values(preg_grep('/^mcp1:=:=/', array_diff($client->keys(), $names), PREG_GREP_INVERT)));

foreach (['', 'junk', '0'] as $junk) {
    $cache->set('a', 1, tags: ['t']);
    array_map(fn ($name) => $client->set($name, $junk), $names);
    show('Damaged markers', $cache->get('a'), $cache->remember('a', 60, fn () => 2, tags: ['t']), $cache->get('a'));
}
?>
--EXPECT--
deleteTags: [] true
expireTags: [] true
clear: [] true
No other markers: []
Damaged markers: null 2 2
Damaged markers: null 2 2
Damaged markers: null 2 2
