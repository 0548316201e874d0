--TEST--
Local cache: off by default; once on, it spares the round trip until local_ttl has passed
--FILE--
<?php
use McProxy\Tests\Memcached;

require __DIR__ . '/local.inc';

$server = Memcached::start()->use();
$client = $server->client();
$client->plant('a', 'first');
$client->plant('b', 'other');
$get = fn () => MC::get('a');

echo 'off: ', trips($get), ', ', trips($get), "\n";

ini_set('mcproxy.local_ttl', '600');
echo 'on: ', trips($get), ', ', trips($get), "\n";

$gets = $client->stats()['cmd_get'];
echo 'remember: ', trips(fn () => MC::remember('a', 60, fn () => 'built')), "\n";
echo 'getMulti: ', trips(fn () => MC::getMulti(['b', 'a'])), ', ', trips(fn () => MC::getMulti(['b', 'a'])), "\n";
echo 'keys that the server was asked for: ', $client->stats()['cmd_get'] - $gets, "\n";
echo 'a miss is not kept: ', trips(fn () => MC::get('c')), ', ', trips(fn () => MC::get('c')), "\n";

$client->plant('a', 'second');
echo "another worker's write: ", trips($get), "\n";

usleep(20000);
ini_set('mcproxy.local_ttl', '0.01');
echo 'past local_ttl: ', trips($get), "\n";
echo 'local hits: ', MC::stats()['request']['local_hits'], "\n";
?>
--EXPECT--
off: "first" in 1, "first" in 1
on: "first" in 1, "first" in 0
remember: "first" in 0
getMulti: {"b":"other","a":"first"} in 1, {"b":"other","a":"first"} in 0
keys that the server was asked for: 1
a miss is not kept: false in 1, false in 1
another worker's write: "first" in 0
past local_ttl: "second" in 1
local hits: 6
