--TEST--
Of two keys in a batch that name one item, the last wins
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/batches.inc';

directAndProxied(function () {
    // A space in a key is sent as an underscore.
    $others = values(keys('key', 5));
    show('set', MC::set(['a b' => 'first', ...$others, 'a_b' => 'last']), MC::get('a b'));
    show('a count last', MC::set(['a b' => 'first', ...$others, 'a_b' => 7]), MC::increment('a b'));
    show('two counts', MC::set(['a b' => 20, ...$others, 'a_b' => 30]), MC::increment('a b'));
    show('a count first', MC::set(['a b' => 7, ...$others, 'a_b' => 'last']), MC::increment('a b'), MC::get('a b'));

    // As in two calls, the second delete finds nothing.
    $keys = ['a b', ...array_keys($others), 'a_b'];
    show('delete', MC::delete($keys), MC::lastError(), MC::getMulti($keys));

    $build = fn (array $keys) => array_fill_keys($keys, 'built');
    $answer = MC::rememberMulti($keys, 600, $build, lease: 10 * patience());
    show('rememberMulti', $answer === array_fill_keys($keys, 'built'), MC::get('a b'), MC::stats()['request']['waits']);
});
?>
--EXPECT--
direct
set: true "last"
a count last: true 8
two counts: true 31
a count first: true false "last"
delete: false null []
rememberMulti: true "built" 0
twemproxy
set: true "last"
a count last: true 8
two counts: true 31
a count first: true false "last"
delete: false null []
rememberMulti: true "built" 0
