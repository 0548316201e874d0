--TEST--
Request lines stay under 16 KB, and a failure in a later one voids only that server
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached};

use function McProxy\Tests\show;

require __DIR__ . '/faults.inc';

$server = FaultyServer::before(Memcached::start())->use();
$keys = array_map(fn (int $number) => sprintf('key%017d', $number), range(1, 800));
$values = array_combine($keys, $keys);
$lengths = fn () => array_map(strlen(...), array_values(preg_grep('/^gets? /', $server->requests())));

MC::set($values);
show('reads among the writes', $lengths());
show('read', MC::getMulti($keys) === $values, $lengths());

$server->on('/^get /', Fault::close(), after: 1);
show('second line repeated', MC::getMulti($keys) === $values, $lengths());

$other = Memcached::start();
$server->use($other);
$keys = array_map(fn (int $number) => sprintf('k%0249d', $number), range(1, 400));
MC::set(array_combine($keys, $keys));
$server->on('/^get /', Fault::reply("SERVER_ERROR busy\r\n"), after: 1);
show('second line fails', array_keys(MC::getMulti($keys)) === $other->client()->keys(), max($lengths()) < 16000);
?>
--EXPECT--
reads among the writes: []
read: true [15984,822]
second line repeated: true [15984,822,822]
second line fails: true true
