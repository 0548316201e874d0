--TEST--
memcachedb: set_cache() and get_cache()
--FILE--
<?php
use McProxy\Tests\{ErrorLog, Fault, FaultyServer, MemcacheDbServer};

use function McProxy\Tests\openDb;

require __DIR__ . '/helpers.inc';

ErrorLog::capture();
$store = MemcacheDbServer::start();
$server = FaultyServer::before($store);
$db = openDb($server);
$client = $server->client();

echo json_encode([$db->get_cache('p'), $db->get_cache('p', 500), $db->set_cache('p', ['first'])]), "\n";
echo json_encode([$client->get('WWW_TIME_p')->flags, time() - $client->get('WWW_TIME_p')->bytes < 500]), "\n";
echo 'New: ', json_encode([$db->get_cache('p'), $db->get_cache('p', 500)]), "\n";

$client->set('WWW_TIME_p', (string) (time() - 1000), 768);
echo 'Aged: ', json_encode([$db->get_cache('p', -1), $db->get_cache('p', 500), $db->get_cache('p', '2000')]), "\n";

$server->on('/^set WWW_FILE_p /', Fault::reply("SERVER_ERROR out of memory storing object\r\n"));
echo 'A failed write does not renew it: ', json_encode([$db->set_cache('p', 'second'), $db->get_cache('p', 500)]), "\n";

$db->cache_expire = 36000;
$db->set_cache('p', 'third', 0, -1);
echo 'cache_expire: ', round(((int) $client->get('db_due_WWW_FILE_p')->bytes - time()) / 3600), " hours\n";
?>
--EXPECT--
[false,false,true]
[768,true]
New: [["first"],["first"]]
Aged: [["first"],false,["first"]]
A failed write does not renew it: [false,false]
cache_expire: 10 hours
