--TEST--
Test support: MemcacheDB's manners
--FILE--
<?php
require __DIR__ . '/../support/bootstrap.inc';

$db = McProxy\Tests\MemcacheDbServer::start();
$requests = [
    "set a 5 1 4\r\ntext", "add a 0 0 1\r\nx", "replace b 0 0 1\r\nx", "add b 0 2678400 0\r\n", "append b 0 0 1\r\nx",
    'incr a 1', 'decr a 9', 'incr c 1', 'get a b c', 'gets a', 'touch a 1', 'flush_all', 'delete b',
];
foreach ($requests as $request) {
    echo strtok($request, "\r"), ': ', rtrim(str_replace("\r\n", ' ', $db->client()->request("$request\r\n"))), "\n";
}
echo json_encode($db->keys()), "\n";
?>
--EXPECT--
set a 5 1 4: STORED
add a 0 0 1: NOT_STORED
replace b 0 0 1: NOT_STORED
add b 0 2678400 0: STORED
append b 0 0 1: STORED
incr a 1: 1
decr a 9: 0
incr c 1: NOT_FOUND
get a b c: VALUE a 5 1 0 VALUE b 0 1 x END
gets a: ERROR
touch a 1: ERROR
flush_all: ERROR
delete b: DELETED
["a"]
