--TEST--
The shadow lives as long as the envelope, is rebuilt from it, and leaves its expiry and flags alone
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start()->use()->client();
$envelope = fn () => unserialize($client->get('n')->bytes);

foreach ([600, 0] as $timeout) {
    MC::set('n', 5, 0x20000, $timeout);
    $before = $envelope();
    $client->delete('n_increment');
    show("evicted, timeout $timeout", MC::increment('n'), $envelope() === ['_dc_cache' => 6] + $before, dechex($client->get('n')->flags));

    $shadow = $client->inspect('n_increment');
    $ttls = [$shadow->ttl, $client->inspect('n')->ttl];
    show('shadow', $shadow->bytes, $shadow->flags, max($ttls) <= $before['_dc_cache_time'] + 1, min($ttls) > $before['_dc_cache_time'] - 60);
}

foreach (['-4', '6.5'] as $bytes) {
    MC::set('n', 5);
    $client->set('n_increment', $bytes, 768);
    show("an old node left $bytes", MC::increment('n'), MC::lastError());
}

$client->plant('n', 7, age: 90);
$client->delete('n_increment');
show('stale', MC::increment('n'), MC::get('n'), MC::increment('n'), MC::get('n'));

$client->delete('n');
show('the envelope is gone', MC::increment('n'), $client->get('n'), $client->get('n_increment')->bytes);
?>
--EXPECT--
evicted, timeout 600: 6 true "20001"
shadow: "6" 768 true true
evicted, timeout 0: 6 true "20001"
shadow: "6" 768 true true
an old node left -4: -3 null
an old node left 6.5: 6 null
stale: 8 false 9 9
the envelope is gone: false null "9"
