--TEST--
memcachedb: what a write stores, by commands that MemcacheDB has
--FILE--
<?php
use McProxy\Tests\MemcacheDbServer;

use function McProxy\Tests\{listKeys, openDb};

require __DIR__ . '/helpers.inc';

$server = MemcacheDbServer::start();
$db = openDb($server);
$due = time() + 1000;
$show = function (string $key) use ($server, $due): void {
    $item = $server->client()->get($key);
    echo str_replace((string) $due, 'T', "$key: $item->bytes ($item->flags)\n");
};

$db->set('a page', 'text', 0, $due);
echo str_replace((string) $due, 'T', implode(', ', preg_replace('/^(\S+ \S+).*/', '$1', $server->requests()))), "\n";
$db->set(['n' => 5], null, 0, $due);
array_map($show, ['a_page', 'db_due_a_page', 'n', 'db_due_n', "db_$due", "db_{$due}_1", "db_{$due}_2"]);

$db->connect($server->host, $server->port);
echo json_encode([
    $db->add('b', 'x'), $db->replace('b', 'y'), $db->append('b', 'z'), $db->prepend('b', 'x'), $db->get(['b'], $flags, $cas),
    $db->increment('n'), $db->decrement('n', 2), $db->delete('b'), $db->getVersion() !== false, is_array($db->getStats()),
    $db->clear()['complete'],
]), "\n";
echo json_encode($db->cas('n', 1, 0, 0, 1)), " {$db->lastError()}\n";
echo json_encode($db->flush()), " {$db->lastError()}\n";
echo json_encode($db->increment('a page')), " {$db->lastError()}\n";
echo implode(' ', $server->commands()), "\n", listKeys($server), "\n";
?>
--EXPECT--
add db_lock_a_page, incr db_T, add db_T, add db_last_timeid, set db_T_1, append db_due_a_page, set a_page, set db_due_a_page, delete db_lock_a_page
a_page: text (0)
db_due_a_page: T T 999008199 (0)
n: 5 (768)
db_due_n: T T 0 (0)
db_T: 2 (768)
db_T_1: a page (0)
db_T_2: n (0)
[true,true,true,true,{"b":"xyz"},6,4,true,true,true,true]
false MemcacheDB has no cas command
false MemcacheDB has no flush_all command
false The value of "a_page" is not a whole number of 0 or more
add append decr delete get incr prepend replace set stats version
a_page db_T db_T_1 db_T_2 db_due_a_page db_due_n db_last_timeid n
