--TEST--
memcachedb: 16 writers and two sweepers lose no live value and leave nothing expired
--FILE--
<?php
require __DIR__ . '/helpers.inc';
require __DIR__ . '/Crowd.inc';

$crowd = new McProxy\Tests\Crowd();
$crowd->awaitSwept(600);
$crowd->finish();
?>
--EXPECT--
0 live values lost
The sweepers met both kinds of key
{"db_due_key-live":32,"db_last_timeid":1,"key-live":32}
