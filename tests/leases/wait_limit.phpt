--TEST--
A waiter backs off, and builds for itself when its time is up
--FILE--
<?php
use McProxy\Tests\{Front, Scene};

use function McProxy\Tests\{counted, now, show};

require __DIR__ . '/Scene.inc';

Scene::forBoth(function (Scene $scene, Front $cache) {
    $builder = $scene->building('page');
    $before = $scene->item('page');

    $wait = function (string $name, float $least, array $options = []) use ($cache): array {
        $start = now();
        $counts = counted(function () use ($cache, &$value, $options) {
            $value = $cache->remember('page', 600, fn () => 'for itself', ...$options);
        });
        show($name, $value, ['long enough' => now() - $start >= $least, 'timeouts' => $counts['wait_timeouts']]);
        return $counts;
    };

    mt_srand(1);
    $counts = $wait('$wait', 0.5, ['wait' => 0.5]);
    // Nine pauses grow to the cap, and after them none is under 16 ms. A busy machine only makes for fewer.
    show('polls are spaced out', $counts['round_trips'] <= 12 + 0.5 / 0.016);
    show('the time is counted', $counts['wait_time'] > 0, $counts['waits']);
    $next = mt_rand();
    mt_srand(1);
    show("mt_rand()'s sequence is left alone", $next === mt_rand());

    $wait('no wait', 0, ['wait' => 0]);
    ini_set('mcproxy.wait', '0.05');
    $wait('mcproxy.wait', 0.05);

    show('nothing was stored', $scene->item('page') === $before);
    show('the build lands', $builder->proceed('built')->result(), $cache->get('page'));
});
?>
--EXPECT--
$wait: "for itself" {"long enough":true,"timeouts":1}
polls are spaced out: true
the time is counted: true 1
mt_rand()'s sequence is left alone: true
no wait: "for itself" {"long enough":true,"timeouts":1}
mcproxy.wait: "for itself" {"long enough":true,"timeouts":1}
nothing was stored: true
the build lands: "built" "built"
