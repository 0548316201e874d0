--TEST--
A step between the two writes of a set is mirrored, also when it makes the count a digit shorter
--INI--
mcproxy.timeout=30
--FILE--
<?php
use McProxy\Tests\{Fault, FaultyServer, Memcached, Worker};

use function McProxy\Tests\waitFor;

require __DIR__ . '/../support/bootstrap.inc';

$direct = Memcached::start();
$slow = FaultyServer::before($direct)->use();
$setter = new Worker();
$direct->use();

foreach ([15, 10] as $count) {
    MC::set('stock', 3);
    $slow->on('/^set stock_increment /', Fault::late(0.5));
    $setter->begin('return MC::set("stock", $count);', ['count' => $count]);
    waitFor('the shadow', fn () => $direct->client()->get('stock_increment')->bytes === "+$count");

    echo json_encode([MC::decrement('stock'), $setter->result(), MC::get('stock')]), "\n";
}
?>
--EXPECT--
[14,true,14]
[9,true,9]
