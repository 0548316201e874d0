--TEST--
Local cache: it keeps within local_size by dropping the least recently used
--INI--
mcproxy.local_ttl=600
mcproxy.local_size=35K
--FILE--
<?php
use McProxy\Tests\Memcached;

require __DIR__ . '/local.inc';

Memcached::start()->use();

/** The keys, of those read in this order, that came from the local cache. */
function localAmong(string $keys): string
{
    return implode(array_filter(str_split($keys), fn ($key) => trips(fn () => MC::get($key)[0]) === "\"$key\" in 0"));
}

foreach (str_split('abcd') as $key) {
    MC::set($key, str_repeat($key, 10000));
}
MC::set('z', str_repeat('z', 40000));

var_dump(localAmong('abc'), localAmong('a'));
echo "d takes the place of b\n";
var_dump(localAmong('d'), localAmong('cad'));
echo "z is measured uncompressed, never fits, and displaces nothing\n";
var_dump(localAmong('zzcad'));
echo "a smaller size holds at once\n";
ini_set('mcproxy.local_size', '15K');
var_dump(localAmong('da'));
?>
--EXPECT--
string(0) ""
string(1) "a"
d takes the place of b
string(0) ""
string(3) "cad"
z is measured uncompressed, never fits, and displaces nothing
string(3) "cad"
a smaller size holds at once
string(1) "d"
