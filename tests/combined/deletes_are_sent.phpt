--TEST--
A delete is sent whatever a read says
--FILE--
<?php
use McProxy\Cache;
use McProxy\Tests\{FaultyServer, Memcached};

use function McProxy\Tests\{connectMemcache, show};

require __DIR__ . '/../cache/helpers.inc';

// A proxy's other copies may have the keys that this one lacks.
$server = FaultyServer::before(Memcached::start())->use();
$cache = new Cache();
$plain = connectMemcache($server->host, $server->port);
$keys = ['one', 'two', 'three', 'four'];

$calls = [
    'deleteMulti' => fn () => $cache->deleteMulti($keys),
    'deleteTags' => fn () => $cache->deleteTags($keys),
    'expireTags' => fn () => $cache->expireTags($keys),
    'MC' => fn () => MC::delete($keys),
    'Memcache' => fn () => $plain->delete($keys),
];
foreach ($calls as $name => $call) {
    $server->requests();
    show($name, $call(), count(preg_grep('/^delete \S*(one|two|three|four)( |$)/', $server->requests())));
}

$cache->set('tagged', 1, tags: ['one']);
$server->refuse();
$server->heal();
show('On a connection that has to be made again', $cache->deleteTags(['one']), $cache->lastError(), $cache->get('tagged'));
?>
--EXPECT--
deleteMulti: true 4
deleteTags: true 4
expireTags: true 4
MC: false 4
Memcache: false 4
On a connection that has to be made again: true null null
