--TEST--
A value is fresh through the last whole second of its timeout, and stale after that
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();

foreach ([0, 59, 60, 61, 120, 5000] as $age) {
    do {
        $second = time();
        $client->plant('page', 'value', timeout: 60, age: $age);
        $answers = [MC::get('page'), MC::get('page')];
    } while (time() !== $second);
    show("$age s old", ...$answers);
}

echo "-- a stale hit neither lengthens the value's life nor loses its flags\n";
$envelope = ['_dc_cache' => 'value', '_dc_life_end' => time() + 500, '_dc_cache_time' => 1200];
$client->set('page', serialize($envelope), 0x30001);
MC::get('page');
$item = $client->get('page');
show('kept', array_slice(unserialize($item->bytes), 0, 3) === $envelope, dechex($item->flags));
?>
--EXPECT--
0 s old: "value" "value"
59 s old: "value" "value"
60 s old: "value" "value"
61 s old: false "value"
120 s old: false "value"
5000 s old: false "value"
-- a stale hit neither lengthens the value's life nor loses its flags
kept: true "30001"
