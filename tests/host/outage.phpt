--TEST--
Which calls the host store serves while a server is out, and for how long
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\{showCall, waitFor};

require __DIR__ . '/host.inc';

Memcached::start()->use()->stop();
$remember = fn (string $key, mixed $value, int $timeout = 600) => MC::remember($key, $timeout, fn () => $value);

showCall('remember', $remember('a', 'first'));
showCall('remember again', $remember('a', 'second'));
showCall('rememberMulti', MC::rememberMulti(['a', 'b'], 600, fn (array $keys) => array_fill_keys($keys, 'batch')));
showCall('what that built', $remember('b', 'second'));
showCall('get', MC::get('a'));
showCall('getMulti', MC::getMulti(['a', 'b']));
foreach (['set' => ['a', 'set'], 'delete' => ['a'], 'expire' => ['a']] as $write => $arguments) {
    showCall($write, MC::$write(...$arguments));
    showCall('  remember', $remember('a', "after $write"));
}

echo "-- With outage_gets\n";
ini_set('mcproxy.outage_gets', '1');
foreach (['text', 7, '8', 1.5, true, null, ['list'], str_repeat('long', 20000)] as $number => $value) {
    MC::set("value$number", $value, MEMCACHE_COMPRESSED);
    echo get_debug_type($value), MC::get("value$number") === $value ? " is kept\n" : " is lost\n";
}
showCall('getMulti', MC::getMulti(['b', 'value0']));
MC::get('added');
showCall('add', MC::add('added', 1));
showCall('  get', MC::get('added'));
showCall('increment', MC::increment('value1'));
showCall('decrement', MC::decrement('value1'));
$proxy = new Memcache_Proxy();
showCall('get with a token', $proxy->get('value0', $flags, $cas), $proxy);
showCall('cas', $proxy->cas('value0', 'swapped', 0, 600, 1), $proxy);
showCall('replace', $proxy->replace('value0', 'replaced'), $proxy);
showCall('  get', MC::get('value0'));
MC::set('value0', random_bytes(8 << 20));
showCall('after a set that does not fit', (bool) MC::get('value0'));
MC::set('value1', 'gone at once', 0, -1);
showCall('after a set that has expired', MC::get('value1'));

echo "-- The shorter of outage_ttl and the timeout\n";
$remember('brief', 'first', 1);
ini_set('mcproxy.outage_ttl', '0.2');
$remember('long', 'first');
waitFor('outage_ttl', fn () => $remember('long', 'second') === 'second');
ini_set('mcproxy.outage_ttl', '600');
waitFor('the timeout', fn () => $remember('brief', 'second') === 'second');

ini_set('mcproxy.outage_ttl', '0');
showCall('outage_ttl=0', [$remember('b', 1), $remember('b', 2), MC::set('b', 3), MC::get('b')]);
?>
--EXPECT--
remember: "first" - connection refused
remember again: "first" - connection refused
rememberMulti: {"a":"first","b":"batch"} - connection refused
what that built: "batch" - connection refused
get: false - connection refused
getMulti: [] - connection refused
set: false - connection refused
  remember: "after set" - connection refused
delete: false - connection refused
  remember: "after delete" - connection refused
expire: false - connection refused
  remember: "after expire" - connection refused
-- With outage_gets
string is kept
int is kept
string is kept
float is kept
bool is kept
null is kept
array is kept
string is kept
getMulti: {"b":"batch","value0":"text"} - connection refused
add: false - connection refused
  get: 1 - connection refused
increment: false - connection refused
decrement: false - connection refused
get with a token: false - connection refused
cas: false - connection refused
replace: false - connection refused
  get: false - connection refused
after a set that does not fit: false - connection refused
after a set that has expired: false - connection refused
-- The shorter of outage_ttl and the timeout
outage_ttl=0: [1,2,false,false] - connection refused
