--TEST--
Laravel nodes on the last release share values with ours, and locks by the setting for that
--SKIPIF--
<?php
require __DIR__ . '/Laravel.inc';
McProxy\Tests\Laravel::skipIfMissing();
McProxy\Tests\Skip::unless('last release');
?>
--ENV--
MCPROXY_LEAKS=0
--FILE--
<?php
// No leak check: the framework keeps cycles until the end, and PHP does not free those.
use McProxy\Tests\{Laravel, Memcached, Php};

use function McProxy\Tests\show;

require __DIR__ . '/Laravel.inc';

ini_set('mcproxy.servers', Memcached::start()->clearAddress());
$stores = fn (?string $locks) => ['main' => ['driver' => 'mcproxy', 'locks' => $locks]];
$nodes = [
    // The release's extension is built inside its tree.
    'released' => Laravel::node($stores('old'), Php::lastRelease(), dirname(getenv('MCPROXY_LAST_RELEASE'), 5)),
    'old' => Laravel::node($stores('old')),
    'both' => Laravel::node($stores('both')),
    'new' => Laravel::node($stores('new')),
    'done' => Laravel::node($stores(null)),
];

foreach ([['released', 'done'], ['done', 'released']] as [$writer, $reader]) {
    $nodes[$writer]->run('
        $cache->flush();
        $cache->remember("k", 600, fn () => $by);
        $cache->remember("null", 600, fn () => null);
        $cache->tags("t")->remember("k", 600, fn () => "tagged");
        $cache->increment("n");
    ', ['by' => $writer]);
    show("read by $reader", ...$nodes[$reader]->run('return [
        $cache->get("k"), $cache->remember("null", 600, fn () => "built"), $cache->tags("t")->get("k"), $cache->increment("n"),
    ];'));
}

Laravel::showLocksAcross($nodes);

$nodes['new']->run('$cache->lock("half", 600)->get();');
$take = 'return $cache->lock("half", 600)->get();';
show('a refused lock keeps no half', $nodes['both']->run($take), $nodes['old']->run($take));
show('refresh', $nodes['both']->run('
    $lock = $cache->lock("long", 600);
    return [$lock->get(), $lock->refresh(900), $cache->lock("long")->refresh(900), $cache->has("long")];
'));
?>
--EXPECT--
read by done: "released" "built" "tagged" 2
read by released: "done" "built" "tagged" 2
released and old: []
old and both: []
both and new: []
new and done: []
a refused lock keeps no half: false true
refresh: [true,true,false,true]
