--TEST--
Hot keys: the oldest copies make way, and a script may lower local_size
--INI--
mcproxy.local_ttl=600
mcproxy.local_size=150K
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\waitFor;

require __DIR__ . '/local.inc';

/** The keys, of those read in this order, that came from the local cache. */
function localAmong(string $keys): string
{
    return implode(array_filter(str_split($keys), fn ($key) => trips(fn () => MC::get($key)[0]) === "\"$key\" in 0"));
}

// In so small a store two of the keys may share a slot, which depends on the server's port.
$all = implode(range('a', 'z'));
waitFor('a server on which no keys do', function () use ($all) {
    Memcached::start()->use();
    array_map(fn (string $key) => MC::set($key, $key), str_split($all));
    localAmong($all);
    return localAmong($all) === $all;
});

foreach (range('a', 'y') as $key) {
    MC::set($key, str_repeat($key, 10000));
}
MC::set('z', str_repeat('z', 40000));

var_dump(localAmong('abc'), localAmong('abc'));
echo "z is measured uncompressed, never fits, and displaces nothing\n";
var_dump(localAmong('zzabc'));
echo "later copies take the place of the first\n";
var_dump(localAmong('defghijklmn'), localAmong('mna'));
echo "a smaller size keeps larger values out, and 0 turns copies off\n";
var_dump(ini_set('mcproxy.local_size', '5K'), localAmong('xx'));
ini_set('mcproxy.local_size', '0');
var_dump(localAmong('n'));
ini_set('mcproxy.local_size', '64M');
var_dump(localAmong('nxx'));
?>
--EXPECT--
string(0) ""
string(3) "abc"
z is measured uncompressed, never fits, and displaces nothing
string(3) "abc"
later copies take the place of the first
string(0) ""
string(2) "mn"
a smaller size keeps larger values out, and 0 turns copies off
string(4) "150K"
string(0) ""
string(0) ""
string(2) "nx"
