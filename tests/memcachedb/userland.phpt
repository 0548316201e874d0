--TEST--
memcachedb: it reads and sweeps the userland class's data, and the reverse
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('memcache');
?>
--FILE--
<?php
use McProxy\Tests\{MemcacheDbServer, Php, Worker};

use function McProxy\Tests\{awaitFiled, describe, listKeys, openDb};

require __DIR__ . '/helpers.inc';

$server = MemcacheDbServer::start();
$db = openDb($server);
$old = new Worker(Php::oldNode());
$values = ['a b' => "\0\xff", 7 => 7, 'ключ' => 1.5, 'list' => [true, null], 'big' => str_repeat('x', 30000)];
$keys = array_keys($values);

$old->run(<<<'PHP'
    $index = new McProxy\Tests\OldIndex('127.0.0.1', $port);
    foreach ($values as $key => $value) {
        $index->set($key, $value);
        $index->file($key, $then);
    }
    // The userland class files a key as it was given, which may be a number or an array of keys to values.
    $index->memcache->set([8 => 1, 'one' => 1, 9 => 1]);
    $index->memcache->set(["db_$then" => 7, "db_{$then}_6" => 8, "db_{$then}_7" => ['one' => 1, 9 => 1]]);
    $index->setPage('theirs', 'page');
    PHP, ['port' => $server->port, 'values' => $values, 'then' => time() - 5000]);

var_dump(array_map($db->get(...), $keys) === array_values($values), $db->get_cache('theirs', 500));
echo describe($db->clear()), "\n", listKeys($server), "\n";

echo "-- The reverse\n";
$db->set($values, null, 0, 1000);
$db->set_cache('ours', 'page');
var_dump($old->run('return array_map($index->get(...), $keys);', ['keys' => $keys]) === array_values($values));
var_dump($old->run('return $index->getPage("ours", 500);'));
$old->run('$index->sweep(0, time() + 1000);');
echo implode(' ', preg_grep('/^db_due_/', $server->keys(), PREG_GREP_INVERT)), "\n";

echo "-- Both write one key: the later write decides\n";
$db->set('extended', 'ours', 0, 1);
$db->set('shortened', 'ours');
$old->run('$index->set("extended", "theirs", 1000); $index->set("shortened", "theirs", 1); $index->set("taken", "theirs", 1);');
$db->set('taken', 'ours');
awaitFiled($server);
$db->clear();
echo json_encode($db->get(['extended', 'shortened', 'taken'])), "\n";
?>
--EXPECT--
bool(true)
string(4) "page"
deleted 8, kept 0, complete
WWW_FILE_theirs WWW_TIME_theirs db_last_timeid
-- The reverse
bool(true)
string(4) "page"
WWW_FILE_ours WWW_FILE_theirs WWW_TIME_ours WWW_TIME_theirs db_last_timeid
-- Both write one key: the later write decides
{"extended":"theirs","taken":"ours"}
