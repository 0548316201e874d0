--TEST--
memcachedb: strings are compressed only when asked, and nginx_key() escapes as nginx does
--FILE--
<?php
use McProxy\Tests\{MemcacheDbServer, Nginx};

use function McProxy\Tests\openDb;

require __DIR__ . '/helpers.inc';

$server = MemcacheDbServer::start();
$db = openDb($server);
$page = str_repeat('<p>text</p>', 10000);
$store = function (mixed $flag) use ($db, $server, $page): void {
    $db->set('page', $page, $flag);
    $item = $server->client()->get('page');
    echo json_encode(['flags' => $item->flags, 'raw' => $item->bytes === $page, 'read' => $db->get('page') === $page]), "\n";
};
array_map($store, [0, MEMCACHE_COMPRESSED, true]);
$db->setCompressThreshold(20000);
$store(false);

$nginx = Nginx::start("location / { set \$memcached_key \$uri; memcached_pass {$server->address()}; }");
$served = 0;
foreach (array_diff(range(1, 255), [0x7f]) as $byte) {
    $db->set(memcachedb::nginx_key('/a' . chr($byte) . 'b'), "byte $byte");
    $served += $nginx->get(sprintf('/a%%%02Xb', $byte))->body === "byte $byte";
}
echo "nginx finds $served of 254\n";

echo strlen(memcachedb::nginx_key('/' . str_repeat(' ', 83))), "\n";
foreach (['', '/a' . str_repeat(' ', 83), "/\x7f"] as $uri) {
    try {
        memcachedb::nginx_key($uri);
    } catch (ValueError $error) {
        echo $error->getMessage(), "\n";
    }
}
?>
--EXPECT--
{"flags":0,"raw":true,"read":true}
{"flags":2,"raw":false,"read":true}
{"flags":2,"raw":false,"read":true}
{"flags":2,"raw":false,"read":true}
nginx finds 254 of 254
250
memcachedb::nginx_key(): Argument #1 ($uri) must have 1 to 250 bytes once it is escaped
memcachedb::nginx_key(): Argument #1 ($uri) must have 1 to 250 bytes once it is escaped
memcachedb::nginx_key(): Argument #1 ($uri) must not contain the byte 0x7F
