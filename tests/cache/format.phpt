--TEST--
Cache: the names and bytes of format version 1
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\Memcached;

use function McProxy\Tests\{packUint64, show};

require __DIR__ . '/helpers.inc';

$client = Memcached::start()->use()->client();
$cache = new Cache(namespace: 'shop');
$client->set('mcp1:=shop:n', '7');
$client->set('mcp1:=shop:t=red', '9 2 1700000000.000');

// The second field of the stamp depends on the time of the write.
$stored = fn ($key) => substr_replace($client->get("mcp1:=shop:=$key")->bytes, "\0\0\0\0\0\0\0\0", 11, 8);
$cache->set('string', 'hi');
$cache->set('array', [1], tags: ['red']);
$cache->increment('count', 12);
foreach (['string', 'array', 'count'] as $key) {
    show($key, bin2hex($stored($key)), $client->get("mcp1:=shop:=$key")->flags);
}
$cache->set('large', str_repeat('a', 5000));
show('Kind and zstd\'s magic', bin2hex(substr($stored('large'), 39, 5)));
(new Cache(namespace: 'a:b'))->set('a b', 1, tags: ['a b']);
echo implode("\n", $client->keys()), "\n";

$head = pack('Cve3', 1, 0b111, 1e11, 9e10, 1e11) . packUint64(7);
$tag = fn ($id, $expiries) => pack('VC', 21, 4) . '=red' . packUint64($id) . packUint64($expiries);
$items = [
    'string' => "$head\0\0\0\0\1hi",
    'tagged' => $head . $tag(9, 2) . "\0b:1;",
    'zstd' => "$head\0\0\0\0\x81" . hex2bin('28b52ffd20052b0000') . 'a',
    'expired tag' => $head . $tag(9, 1) . "\0b:1;",
    'deleted tag' => $head . $tag(8, 2) . "\0b:1;",
    'unknown kind' => "$head\0\0\0\0\2hi",
    'version 2' => "\2" . substr($head, 1) . "\0\0\0\0\1hi",
];
foreach ($items as $name => $bytes) {
    $client->set('mcp1:=shop:=k', $bytes);
    show("Read $name", $cache->get('k'), $cache->remember('k', 60, fn () => 'built'));
}
$cache->expireTags(['red']);
show('Expired marker', preg_replace('/\d{10}\.\d{3}$/', 'time', $client->get('mcp1:=shop:t=red')->bytes));
?>
--EXPECT--
string: "010700000000e8764837420000000000000000000000e876483742070000000000000000000000016869" 0
array: "010700000000e8764837420000000000000000000000e876483742070000000000000015000000043d7265640900000000000000020000000000000000613a313a7b693a303b693a313b7d" 0
count: "010700000000e8764837420000000000000000000000e87648374207000000000000000000000000693a31323b" 0
Kind and zstd's magic: "8128b52ffd"
mcp1:#6783a31eabf68ccc0660f935c0826282bdd2241f3a80a9f2d10d59aea9ebb5d8:#c8687a08aa5d6ed2044328fa6a697ab8e96dc34291e8c2034ae8c38e6fcc6d65
mcp1:#6783a31eabf68ccc0660f935c0826282bdd2241f3a80a9f2d10d59aea9ebb5d8:n
mcp1:#6783a31eabf68ccc0660f935c0826282bdd2241f3a80a9f2d10d59aea9ebb5d8:t#c8687a08aa5d6ed2044328fa6a697ab8e96dc34291e8c2034ae8c38e6fcc6d65
mcp1:=shop:=array
mcp1:=shop:=count
mcp1:=shop:=large
mcp1:=shop:=string
mcp1:=shop:n
mcp1:=shop:t=red
Read string: "hi" "hi"
Read tagged: true true
Read zstd: "aaaaa" "aaaaa"
Read expired tag: null "built"
Read deleted tag: null "built"
Read unknown kind: null "built"
Read version 2: null "built"
Expired marker: "9 3 time"
