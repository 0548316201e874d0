--TEST--
memcachedb: every kind of write expires, at once for readers and then for the sweep
--FILE--
<?php
use McProxy\Tests\MemcacheDbServer;

use function McProxy\Tests\{awaitFiled, describe, listKeys, openDb};

use const McProxy\Tests\PAST;

require __DIR__ . '/helpers.inc';

$server = MemcacheDbServer::start();
$db = openDb($server);
$long = str_repeat('k', 250);

$db->set(['set' => [1], $long => 1], null, 0, 1);
$db->set('absolute', 1, 0, time() + 1);
$db->add('added', 1, 0, '1');
$db->set('replaced', 1);
$db->replace('replaced', 2, 0, 1);
$db->set_cache('page', 1, 0, 1);
$db->set(['joined' => 'b', 'counted' => 9], null, 0, 2);
$db->append('joined', 'c');
$db->prepend('joined', 'a');
$db->increment('counted');
$db->set('shortened', 1, 0, 1000);
$db->set('shortened', 1, 0, 1);
awaitFiled($server);

$keys = ['set', $long, 'absolute', 'added', 'replaced', 'WWW_FILE_page', 'WWW_TIME_page', 'joined', 'counted', 'shortened'];
echo 'stored ', count(array_intersect($keys, $server->keys())), ', read ', count($db->get($keys)), "\n";
echo json_encode([$db->get('set'), $db->get_cache('page'), $db->increment('counted')]), "\n";
echo describe($db->clear()), "\n", listKeys($server), "\n";

echo "-- Conditional writes take an expired value for a missing one\n";
$db->set(['a' => 'old', 'b' => 'old', 'c' => 'old'], null, 0, PAST);
echo json_encode([$db->add('a', 'new'), $db->replace('b', 'new'), $db->append('c', 'new'), $db->get(['a', 'b', 'c'])]), "\n";

echo "-- Long expiries\n";
foreach (['a year' => 31536000, 'a Unix time' => time() + 31536000, 'negative' => -1, 'the largest' => PHP_INT_MAX] as $what => $expiry) {
    $db->set('long', 'kept', 0, $expiry);
    $due = (int) $server->client()->get('db_due_long')->bytes;
    echo "$what: {$db->get('long')}, ", $due === 0 || $due === PHP_INT_MAX ? 'for ever' : round(($due - time()) / 86400) . ' days', "\n";
}
?>
--EXPECT--
stored 10, read 0
[false,false,false]
deleted 10, kept 0, complete
db_T db_T_1 db_last_timeid
-- Conditional writes take an expired value for a missing one
[true,false,false,{"a":"new"}]
-- Long expiries
a year: kept, 365 days
a Unix time: kept, 365 days
negative: kept, for ever
the largest: kept, for ever
