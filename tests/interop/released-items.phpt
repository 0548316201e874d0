--TEST--
Items of Memcached, of a lock and of memcachedb, as a release stored them, must always be read
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

// By name, the flags and the URL-encoded bytes. Servers outlive deploys, so these may be added to but never changed.
const ITEMS = [
    'a_page' => [0, 'text'],
    'array' => [4, 'a%3A1%3A%7Bs%3A1%3A%22a%22%3Bi%3A1%3B%7D'],
    'bool' => [3, '1'],
    'db_2000000000' => [768, '1'],
    'db_2000000000_1' => [0, 'a%20page'],
    'db_due_a_page' => [0, '2000000000%202000000000%20999008199'],
    'db_last_timeid' => [768, '1798807654'],
    'float' => [2, '1.5'],
    'int' => [1, '-7'],
    'json' => [6, '%7B%22a%22%3A1%7D'],
    'mcp1:=jobs:l345ace1d59bf9510=job' => [3017829791, 'ann'],
    'mcp1:=jobs:n' => [0, '3772554263331312912'],
    'string' => [0, 'text'],
    'zlib' => [48, '%B8%0B%00%00x%01%ED%C11%01%00%00%00%C2%A0%AC%EB_%C2%1A%1E%40%01%00%00%EF%06%40%ACp%F5'],
    'zstd' => [144, '%B8%0B%00%00%28%B5%2F%FD%60%B8%0AM%00%00%10aa%01%00%B3%F3%01%16'],
];

$server = Memcached::start()->use();
foreach (ITEMS as $name => [$flags, $bytes]) {
    $server->client()->set($name, rawurldecode($bytes), $flags);
}

$memcached = new McProxy\Memcached();
$memcached->addServer($server->host, $server->port);
show('values', ...array_map($memcached->get(...), ['string', 'int', 'float', 'bool', 'array']));
foreach (['zlib', 'zstd'] as $key) {
    show($key, $memcached->get($key) === str_repeat('a', 3000));
}
$memcached->setOption($memcached::OPT_SERIALIZER, $memcached::SERIALIZER_JSON_ARRAY);
show('json', $memcached->get('json'));

$lock = (new McProxy\Cache(namespace: 'jobs'))->lock('job', 60);
show('lock', $lock->holder(), $lock->acquire());

$db = new memcachedb();
$db->connect($server->host, $server->port);
show('memcachedb', $db->get('a page'));
?>
--EXPECT--
values: "text" -7 1.5 true {"a":1}
zlib: true
zstd: true
json: {"a":1}
lock: "ann" false
memcachedb: "text"
