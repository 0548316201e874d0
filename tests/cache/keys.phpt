--TEST--
Cache: distinct keys, namespaces and tags never collide
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/helpers.inc';

$server = Memcached::start()->use();
$cache = new Cache();

$keys = [...array_map(chr(...), range(0, 255)), 'a b', 'a_b', 'a%20b', "a\0b", "a\r\nflush_all\r\n", 'n_increment', '00', '-0', 'é'];
foreach ([169, 170, 171, 249, 250, 251, 100000] as $length) {
    array_push($keys, str_repeat('k', $length), str_repeat('k', $length - 1) . 'l');
}
$cache->setMulti(array_flip($keys));
// The names on the server, and their ends, are keys like any other.
foreach (preg_grep('/:#/', $server->client()->keys()) as $name) {
    array_push($keys, $name, strstr($name, '#'), substr(strstr($name, '#'), 1));
}
$values = array_flip($keys);
show('Keys', $cache->setMulti($values), $cache->getMulti($keys) === $values, array_map($cache->get(...), $keys) === array_keys($keys));

$parts = ['a', 'A', 'a:', 'a:=b', '=b', 'b', ':', 'n', 'e', 't=a', ' ', "\0", str_repeat('n', 64), str_repeat('n', 65), str_repeat('n', 170)];
$spaces = array_map(fn ($name) => new Cache(namespace: $name), ['', ...$parts]);
$own = fn (int $space) => array_combine($parts, array_map(fn ($part) => "$space $part", $parts));
foreach ($spaces as $number => $space) {
    $space->setMulti($own($number), tags: $parts);
}
show('Namespaces that differ', array_filter($spaces, fn ($space, $n) => $space->getMulti($parts) !== $own($n), ARRAY_FILTER_USE_BOTH));

array_map(fn ($tag) => $cache->set($tag, 1, tags: [$tag]), $parts);
show('Left as each tag goes', array_map(fn ($tag) => $cache->deleteTags([$tag]) ? count($cache->getMulti($parts)) : null, $parts));
?>
--EXPECT--
Keys: true true true
Namespaces that differ: []
Left as each tag goes: [14,13,12,11,10,9,8,7,6,5,4,3,2,1,0]
