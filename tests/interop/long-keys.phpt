--TEST--
delete and expire reach the item that an old node has under the cut name of a long key
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Php, Worker};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start()->use();
$key = str_repeat('k', 251);
$old = new Worker(Php::oldNode());
$old->run('$node = new McProxy\Tests\OldNode($host, $port);', ['host' => $server->host, 'port' => $server->port]);

foreach ([['delete', $key], ['delete', [$key, 'short']], ['expire', $key]] as [$method, $keys]) {
    MC::set('short', 'v');
    $before = $old->run('$node->set($key, "v"); return $node->get($key);', ['key' => $key]);
    $method === 'expire' && MC::set($key, 'ours');
    show($method, $before, MC::$method($keys), $old->run('return $node->get($key);', ['key' => $key]));
}
show('ours alone, and then none', MC::delete($key), MC::delete($key));
?>
--EXPECT--
delete: "v" true false
delete: "v" true false
expire: "v" true false
ours alone, and then none: true false
