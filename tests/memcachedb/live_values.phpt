--TEST--
memcachedb: clear() keeps a key that was written again, and all that is not yet due
--FILE--
<?php
use McProxy\Tests\MemcacheDbServer;

use function McProxy\Tests\{describe, openDb, plantDated, plantOld};

require __DIR__ . '/helpers.inc';

$server = MemcacheDbServer::start();
$db = openDb($server);
$then = time() - 10;

plantDated($server, $then, 'later', 'never', 'same_bytes', 'deleted', 'by_userland', 'due');
plantOld($server, $then, 'adopted', 'old_due');
plantOld($server, time() + 500, 'old_future');

$db->set('later', 'new', 0, 500);
$db->set('never', 'new');
$db->set('same_bytes', 'old');
$db->delete('deleted');
$db->add('deleted', 'new');
$db->set('adopted', 'new');
$server->client()->set('by_userland', 'new');

$report = $db->clear(0, time() + 1000);
echo describe($report), "\n";
var_dump($report['end'] <= time(), $db->get('db_last_timeid') <= time());
echo implode(' ', preg_grep('/^db_/', $server->keys(), PREG_GREP_INVERT)), "\n";
?>
--EXPECT--
deleted 2, kept 6, complete
bool(true)
bool(true)
adopted by_userland deleted later never old_future same_bytes
