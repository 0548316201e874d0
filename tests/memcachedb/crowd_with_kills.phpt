--TEST--
memcachedb: nothing is lost or left when the sweepers are killed at random points, holding their locks
--FILE--
<?php
require __DIR__ . '/helpers.inc';
require __DIR__ . '/Crowd.inc';

mt_srand(1);
$crowd = new McProxy\Tests\Crowd();
for ($kills = 0; $kills < 2; $kills++) {
    $crowd->awaitSwept(mt_rand(20, 80));
    usleep(mt_rand(0, 2000));
    $crowd->replaceSweepers();
}
$crowd->finish();
?>
--EXPECT--
0 live values lost
The sweepers met both kinds of key
{"db_due_key-live":32,"db_last_timeid":1,"key-live":32}
