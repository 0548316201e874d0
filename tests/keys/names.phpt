--TEST--
The name on the server: separators become underscores, and a tail past 250 bytes becomes a digest
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();
$digested = fn (string $name) => substr($name, 0, 186) . hash('sha256', $name);
$isStoredAs = fn (string $key, string $name) => MC::set($key, 'v') && $client->delete($name);
[$fits, $long] = [str_repeat('k', 250), str_repeat('k', 251)];

show('separators', $isStoredAs("a b\tc\r\n\0\x7fd", 'a_b_c____d'));
show('UTF-8', $isStoredAs('ключ/鍵', 'ключ/鍵'));
show('250 bytes', $isStoredAs($fits, $fits));
show('251 bytes', $isStoredAs($long, $digested($long)));

MC::set("$long-a", 10);
MC::set("$long-b", 20);
show('long keys', MC::increment("$long-a"), MC::increment("$long-b"), MC::get("$long-a"), MC::get($fits));

foreach ([240, 241, 250] as $length) {
    $key = str_repeat('n', $length);
    MC::set($key, 1);
    $shadow = $length > 240 ? $digested("{$key}_increment") : "{$key}_increment";
    show("a count under $length bytes", MC::increment($key), MC::get($key), $client->get($shadow)->bytes);
}

ini_set('memcache.prefix_static_key', 'site:');
$proxy = new Memcache_Proxy();
$proxy->set('n', 1);
$proxy->set($fits, 'v');
show('prefixed', $client->delete('site:n'), $client->delete('site:n_increment'), $client->delete($digested("site:$fits")));
?>
--EXPECT--
separators: true
UTF-8: true
250 bytes: true
251 bytes: true
long keys: 11 21 11 false
a count under 240 bytes: 2 2 "2 "
a count under 241 bytes: 2 2 "2 "
a count under 250 bytes: 2 2 "2 "
prefixed: true true true
