--TEST--
Memcache::get() names the cause when an item's bytes and flags disagree
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\{connectMemcache, showCall};

require __DIR__ . '/../faults/faults.inc';

$server = Memcached::start();
$raw = connectMemcache($server->host, $server->port);

$items = [['12x', 768], ['', 768], ['1.5', 768], ['yes', 256], ['1.5x', 1792], ['', 1792], ['1', 512], ['x', 16], ['x', 2], ['a:1:{', 1]];
foreach ($items as [$bytes, $flags]) {
    $server->client()->set('key', $bytes, $flags);
    showCall("\"$bytes\" as $flags", $raw->get('key'), $raw);
}
?>
--EXPECT--
"12x" as 768: 12
"" as 768: false - Item "key" is damaged or foreign: its bytes do not match the type in its flags (768)
"1.5" as 768: 1
"yes" as 256: false - Item "key" is damaged or foreign: its bytes do not match the type in its flags (256)
"1.5x" as 1792: 1.5
"" as 1792: false - Item "key" is damaged or foreign: its bytes do not match the type in its flags (1792)
"1" as 512: false - Item "key" is damaged or foreign: its bytes do not match the type in its flags (512)
"x" as 16: false - Item "key" is damaged or foreign: its flags (16) are another client's
"x" as 2: false - Item "key" is damaged or foreign: it cannot be decompressed (not a valid zlib stream)
"a:1:{" as 1: false - Item "key" is damaged or foreign: it cannot be unserialized (malformed or too deep at byte 5 of 5)
