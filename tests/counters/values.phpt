--TEST--
Which values are counts, and what steps do to them
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();

show('missing', MC::increment('n'), MC::decrement('n'), MC::lastError(), $client->keys());

foreach ([5, '5', ' 5', '05', 5.0, null, false, true, 5.5, '5a', '', [], new stdClass(), -5] as $value) {
    MC::set('n', $value);
    show(serialize($value), MC::increment('n'), MC::get('n'));
}
MC::set('n', PHP_INT_MAX);
show('PHP_INT_MAX', MC::increment('n'), MC::get('n') === PHP_INT_MAX);
MC::set('n', 'text');
show('the cause', MC::increment('n'), MC::lastError());

MC::set('n', 5);
show('by -3', MC::increment('n', -3), MC::increment('n', -3), MC::increment('n', -3), MC::get('n'));
show('by 0, "2", null', ...array_map(fn ($step) => MC::increment('n', $step), [0, '2', null]));
$large = PHP_INT_MAX >> 8;
show('by a large step', MC::increment('n', $large) - $large);
show('down', MC::decrement('n') - $large, MC::decrement('n', $large), MC::decrement('n', -4), MC::decrement('n', 9));
show('extremes', MC::increment('n', PHP_INT_MAX) === PHP_INT_MAX, MC::increment('n'), MC::increment('n', PHP_INT_MIN), MC::get('n'));

try {
    MC::increment('n', 'many');
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}
?>
--EXPECT--
missing: false false null []
i:5;: 6 6
s:1:"5";: 6 6
s:2:" 5";: 6 6
s:2:"05";: 6 6
d:5;: 6 6
N;: 1 1
b:0;: 1 1
b:1;: 2 2
d:5.5;: 6 6.5
s:2:"5a";: false "5a"
s:0:"";: false ""
a:0:{}: false []
O:8:"stdClass":0:{}: false {}
i:-5;: -4 -4
PHP_INT_MAX: false true
the cause: false "The value of \"n\" is not a count"
by -3: 2 0 0 0
by 0, "2", null: 0 2 2
by a large step: 2
down: 1 1 5 0
extremes: true false 0 0
MC::increment(): Argument #2 ($increment) must be of type int, string given
