--TEST--
Cache: after a tag's invalidation or clear(), the next caller takes the void claim over, and each gets its own build's result
--FILE--
<?php
use McProxy\Tests\{CacheFront, Scene};

use function McProxy\Tests\{show, total};

require __DIR__ . '/Scene.inc';

$scene = Scene::direct($cache = new CacheFront());
[$first, $early, $second, $late] = $scene->workers(4)->all;
$tagged = ['tags' => ['t']];

foreach (['deleteTags' => fn () => $cache->deleteTags(['t']), 'clear' => fn () => $cache->clear()] as $key => $void) {
    $scene->building($key, $tagged, $first);
    $scene->promised($key, $scene->waiting($key, $tagged, $early));
    $void();
    $scene->building($key, $tagged, $second);
    $first->proceed('before')->result();
    show("$key, the earlier waiter", $early->result());
    $scene->promised($key, $scene->waiting($key, $tagged, $late));
    $second->proceed('after')->result();
    show('the later one', $late->result(), $cache->get($key));
}
show('handed over', total('handed_over', $early), total('handed_over', $late));

// These leave no sign that the claim is void, so the caller waits, but the result is too old for it.
$invalidations = [
    'expireTags' => [$tagged, fn () => $cache->expireTags(['t'])],
    'deleteTags, named late' => [[], fn () => $cache->deleteTags(['t'])],
    'expireTags, named late' => [[], fn () => $cache->expireTags(['t'])],
];
foreach ($invalidations as $key => [$options, $invalidate]) {
    $first->run(<<<'PHP'
        return $cache->remember($key, 600, fn ($build) => [checkpoint(), $build->tag('t')][0], ...$options);
        PHP, compact('key', 'options'));
    $invalidate();
    $scene->promised($key, $scene->waiting($key, $options + ['stale' => 0], $late));
    $first->proceed('before')->result();
    show("a caller after $key", $late->result());
}

// Invalidated faster than it is built, a key has one build for each invalidation, and no wait spans two.
$answers = [];
foreach (range(1, 5) as $round) {
    $scene->building('busy', $tagged, $first);
    $scene->promised('busy', $scene->waiting('busy', $tagged, $early));
    $cache->deleteTags(['t']);
    $first->proceed($round)->result();
    $answers[] = $early->result();
}
show('a busy tag', $answers, $cache->get('busy'), total('abandoned_waits', $early));
?>
--EXPECT--
deleteTags, the earlier waiter: "before"
the later one: "after" "after"
clear, the earlier waiter: "before"
the later one: "after" "after"
handed over: 2 0
a caller after expireTags: "waiter's"
a caller after deleteTags, named late: "waiter's"
a caller after expireTags, named late: "waiter's"
a busy tag: [1,2,3,4,5] false 0
