--TEST--
A batch delete spares a lock that the next holder took before the read-back
--FILE--
<?php
namespace McProxy\Tests;

use MC;

require __DIR__ . '/../support/bootstrap.inc';

ini_set('mcproxy.timeout', patience() . 's');
$server = FaultyServer::before(Memcached::start())->use();
$locks = ['lock', 'second', 'third'];
MC::add(array_fill_keys($locks, 'first holder'), null);

$server->on('/^gets? .*\block\b/', Fault::reply("VALUE lock 1 4 999999\r\nnext\r\nEND\r\n"), times: 2, after: 1);
show('deleted', MC::delete($locks));
show('deletes of the lock', count(preg_grep('/^delete lock\b/', $server->requests())));
?>
--EXPECT--
deleted: true
deletes of the lock: 1
