--TEST--
The flag asks for compression as 1, 2 or true, and its upper bits are the caller's
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();
$stored = fn (mixed $value, mixed $flag) => [MC::set('k', $value, $flag), dechex($client->get('k')->flags), MC::get('k') === $value];

foreach ([false, 0, null, MEMCACHE_COMPRESSED, '2', 1, true, 0x10000, 0x7fff0002] as $flag) {
    show(var_export($flag, true), ...$stored(str_repeat('ab', 500), $flag));
}

mt_srand(1);
$noise = implode(array_map(fn () => chr(mt_rand(0, 255)), range(1, 30000)));
show('below the threshold', ...$stored(str_repeat('a', 19000), false));
show('above it', ...$stored(str_repeat('a', 20000), false));
show('no saving', ...$stored($noise, true));

show('reserved bits', MC::set('k', 'other', 256), MC::get('k') === $noise);
try {
    MC::set('k', 'v', 'gzip');
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}
?>
--EXPECTF--
false: true "1" true
0: true "1" true
NULL: true "1" true
2: true "3" true
'2': true "3" true
1: true "3" true
true: true "3" true
65536: true "10001" true
2147418114: true "7fff0003" true
below the threshold: true "1" true
above it: true "3" true
no saving: true "1" true

Warning: MC::set(): The lowest two bytes of the flags are reserved, but for MEMCACHE_COMPRESSED; 256 given. The timeout is the fourth argument in %s on line %d
reserved bits: false true
MC::set(): Argument #3 ($flag) must be of type int, string given
