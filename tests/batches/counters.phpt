--TEST--
Counts that a batch wrote step, also while other processes step them
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/batches.inc';

directAndProxied(function () {
    $keys = keys('count', 8);
    $all = fn (int $count) => array_fill_keys($keys, $count);

    show('set', MC::set($all(10)), MC::increment($keys) === $all(11), MC::decrement($keys, 3) === $all(8));
    show('set to the same again', MC::set($all(10)), MC::increment($keys) === $all(11));
    show('set to text', MC::set(values($keys)), MC::increment($keys[0]), MC::getMulti($keys) === values($keys));
    MC::set($all(10));
    show('deleted', MC::delete($keys), MC::increment($keys[0]));
    MC::rememberMulti($keys, 600, fn () => $all(30));
    show('remembered', MC::increment($keys) === $all(31), MC::getMulti($keys) === $all(31));

    // Each set starts a range of its own. A write that was sent twice would hand out some of its counts twice.
    $steppers = new Workers(3);
    $steppers->begin(<<<'PHP'
        $counts = [];
        while (!MC::get('stop')) {
            foreach ($keys as $key) {
                if (($count = MC::increment($key)) !== false) {
                    $counts[] = "$key=$count";
                }
            }
        }
        return $counts;
        PHP, ['keys' => $keys]);
    $stored = array_map(fn (int $round) => MC::set($all($round * 1000000)), range(1, 40));
    waitFor('a step', fn () => MC::get($keys[7]) > 40000000);
    MC::set('stop', 'now');
    $counts = array_merge(...$steppers->results());
    show('sets that failed among steps', count(array_keys($stored, false)));
    show('counts given twice', count($counts) - count(array_unique($counts)));

    $steps = array_count_values(preg_filter('/=40\d{6}$/', '', $counts));
    $last = array_combine($keys, array_map(fn (string $key) => 40000000 + ($steps[$key] ?? 0), $keys));
    show('no step after the last set is lost', MC::getMulti($keys) === $last);
    show('they step on', MC::increment($keys) === array_map(fn (int $count) => $count + 1, $last));
});
?>
--EXPECT--
direct
set: true true true
set to the same again: true true
set to text: true false true
deleted: true false
remembered: true true
sets that failed among steps: 0
counts given twice: 0
no step after the last set is lost: true
they step on: true
twemproxy
set: true true true
set to the same again: true true
set to text: true false true
deleted: true false
remembered: true true
sets that failed among steps: 0
counts given twice: 0
no step after the last set is lost: true
they step on: true
