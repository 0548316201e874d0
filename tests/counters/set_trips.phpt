--TEST--
A set of a count is one round trip on a server that is known to keep the order of its commands
--INI--
mcproxy.timeout=30
--FILE--
<?php
use McProxy\Tests\{Memcached, Relay, Twemproxy};

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$server = Memcached::start();
foreach (['memcached' => $server, 'twemproxy' => Twemproxy::before($server)] as $name => $front) {
    $relay = Relay::before($front)->use();
    $trips = fn (mixed $count) => $relay->tripsOf(fn () => MC::set('n', $count));

    show("$name, at first", $trips(1), $trips('1'));
    array_map($trips, range(1, 32));
    show("$name, once identified", $trips(1), $trips('1'));
    show('a set starts the count again', MC::increment('n'), MC::set('n', 10), MC::increment('n'), MC::get('n'));
}
?>
--EXPECT--
memcached, at first: 3 2
memcached, once identified: 1 1
a set starts the count again: 2 true 11 11
twemproxy, at first: 3 2
twemproxy, once identified: 3 2
a set starts the count again: 2 true 11 11
