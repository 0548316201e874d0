--TEST--
A count is not replaced while a shadow that was just stepped could be mirrored over it
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', patience() . 's');
$server = FaultyServer::before(Memcached::start())->use();
MC::set('hits', 5);

$server->on('/^cas hits_increment /', Fault::reply("EXISTS\r\n"));
show('replaced', (new \Memcache_Proxy())->replace('hits', 100));
show('writes', array_values(preg_filter('/^((?:cas|delete) \S+).*/s', '$1', $server->requests())));
show('steps on', MC::increment('hits'));
?>
--EXPECT--
replaced: true
writes: ["cas hits_increment","cas hits_increment","cas hits"]
steps on: 101
