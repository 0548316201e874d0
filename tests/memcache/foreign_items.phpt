--TEST--
Memcache: an item that it cannot read is a miss with a cause, and spoils no other
--FILE--
<?php
use McProxy\Tests\Memcached;

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', '30');
$server = Memcached::start();
$memcache = new Memcache();
$memcache->connect($server->host, $server->port);
$memcache->set('good', 1);

$items = ['unknown flags' => ['a:0:{}', 4], 'no number' => ['x', 768], 'cut short' => ['a:1:{', 1], 'no zlib' => ['x', 2]];
foreach ($items as $what => [$bytes, $flags]) {
    $server->client()->set('bad', $bytes, $flags);
    echo "$what: ", json_encode([$memcache->get(['bad', 'good']), $memcache->get('bad')]), ' ', strtok($memcache->lastError(), ':'), "\n";
}
var_dump($memcache->get('missing'), $memcache->lastError());
?>
--EXPECT--
unknown flags: [{"good":1},false] Item "bad" is damaged or foreign
no number: [{"good":1},false] Item "bad" is damaged or foreign
cut short: [{"good":1},false] Item "bad" is damaged or foreign
no zlib: [{"good":1},false] Item "bad" is damaged or foreign
bool(false)
NULL
