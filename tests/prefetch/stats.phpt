--TEST--
stats() counts the keys that were fetched ahead, used and wasted, and memcachedb has none
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Memcached, Site};

use function McProxy\Tests\show;

require __DIR__ . '/prefetch.inc';

$server = Memcached::start()->use();
$site = new Site(['port' => $server->port]);
array_map(fn (int $i) => MC::set("key$i", $i), range(1, 10));
$read = 'array_map(fn ($i) => MC::get("key$i"), range(1, $count)); return ahead();';
$site->learn($read, ['count' => 10]);

$before = $site->request('return ahead("host");');
show('all used', $site->request($read, ['count' => 10]));
show('some used', $site->request($read, ['count' => 4]));
show('host', array_map(fn (int $now, int $then) => $now - $then, $site->request('return ahead("host");'), $before));

$db = <<<'PHP'
    $db = new memcachedb();
    $db->is_memcachedb = $indexed;
    $db->addServer('127.0.0.1', $port);
    array_map(fn ($i) => $db->get("db$i"), range(1, 10));
    $db->get(['db11', 'db12']);
    return ahead();
    PHP;
foreach (['memcachedb' => true, 'without its index' => false] as $name => $indexed) {
    $site->learn($db, ['indexed' => $indexed]);
    show($name, $site->request($db, ['indexed' => $indexed]));
}
?>
--EXPECT--
all used: [9,9,0]
some used: [9,3,6]
host: [18,12,6]
memcachedb: [0,0,0]
without its index: [0,0,0]
