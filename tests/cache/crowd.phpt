--TEST--
Cache: of 16 processes one adds or rebuilds, and none loses a count
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\{Memcached, Workers};

use function McProxy\Tests\{show, tally};

require __DIR__ . '/helpers.inc';

Memcached::start()->use();
$cache = new Cache();
$workers = new Workers(16);
$workers->run('$cache = new McProxy\Cache(options: ["timeout" => 30]);');

$frees = [
    'new' => fn () => null,
    'deleted' => fn () => $cache->delete('lock'),
    'expired' => fn () => $cache->expire('lock'),
    'cleared' => $cache->clear(...),
];
foreach ($frees as $name => $free) {
    $free();
    $winners = array_keys(array_filter($workers->run('return $cache->add("lock", $id, 600);')));
    show("Lock, $name", count($winners), $winners === [$cache->get('lock')]);
}

$cache->clear();
$counts = array_merge(...$workers->run('return array_map(fn () => $cache->increment("n"), range(1, 10));'));
sort($counts);
show('Counts', $counts === range(1, 160), $cache->get('n'));

foreach (['named' => ['t'], 'unnamed' => []] as $name => $tags) {
    $cache->set('page', 'old', 600, ['t']);
    $cache->expireTags(['t']);
    // The winner stays in its builder until all the others have answered.
    $workers->begin('return $cache->remember("page", 600, fn ($b) => $b->tag("t") ?? checkpoint("building"), tags: $tags);', compact('tags'));
    $answers = $workers->results();
    show("expireTags, $name", tally($answers), $workers->all[array_search('building', $answers)]->proceed('new')->result(), $cache->get('page'));
}

foreach (['deleteTags' => fn () => $cache->deleteTags(['t']), 'clear' => $cache->clear(...)] as $name => $invalidate) {
    $invalidate();
    $answers = $workers->run('return $cache->remember("page", 600, fn ($b) => $b->tag("t") ?? "$name $id", wait: 600);', compact('name'));
    show($name, array_keys(tally($answers)) === [$cache->get('page')], strtok($answers[0], ' '));
}
?>
--EXPECT--
Lock, new: 1 true
Lock, deleted: 1 true
Lock, expired: 1 true
Lock, cleared: 1 true
Counts: true 160
expireTags, named: {"building":1,"old":15} "new" "new"
expireTags, unnamed: {"building":1,"old":15} "new" "new"
deleteTags: true "deleteTags"
clear: true "clear"
