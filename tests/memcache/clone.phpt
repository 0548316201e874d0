--TEST--
Memcache: a clone has the original's servers and settings, and a life of its own
--FILE--
<?php
use McProxy\Tests\Memcached;

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', '30');
[$first, $second] = [Memcached::start(), Memcached::start()];

ini_set('memcache.prefix_static_key', 'site:');
ini_set('memcache.hash_strategy', 'standard');
$original = new Memcache();
$original->addServer($first->host, $first->port);
$original->addServer($second->host, $second->port, true, 3);
$original->setCompressThreshold(100);
ini_restore('memcache.prefix_static_key');
ini_restore('memcache.hash_strategy');

$keys = range('a', 'z');
$original->set(array_fill_keys($keys, 1));
$clone = clone $original;
$original->close();
echo count($original->get($keys) ?: []), ' and ', count($clone->get($keys)), "\n";
unset($original);

$clone->set('long', str_repeat('a', 100));
$clone->get('long', $flags);
var_dump($flags === MEMCACHE_COMPRESSED);
?>
--EXPECT--
0 and 26
bool(true)
