--TEST--
Values of every type come back as they went in, and are stored as serialize() writes the envelope
--FILE--
<?php
use McProxy\Tests\Memcached;

use function McProxy\Tests\show;

require __DIR__ . '/../support/bootstrap.inc';

$client = Memcached::start('-I', '2m')->use()->client();
ini_set('memcache.compress_threshold', '0');
$values = require __DIR__ . '/../interop/values.inc';

foreach ($values as $name => $value) {
    MC::set('k', $value, false, 600);
    $item = $client->get('k');
    $end = unserialize($item->bytes)['_dc_life_end'];
    $expected = serialize(['_dc_cache' => $value, '_dc_life_end' => $end, '_dc_cache_time' => 1200]);
    // An item may be padded with a space.
    if (rtrim($item->bytes, ' ') !== $expected || $item->flags !== 1) {
        echo "$name is stored wrongly\n";
    }
    foreach ([false, true] as $compressed) {
        MC::set('k', $value, $compressed);
        if (serialize([MC::get('k')]) !== serialize([$value]) || MC::lastError()) {
            echo "$name is read wrongly\n";
        }
    }
}
show('values', count($values));

MC::set('k', 'kept');
try {
    MC::set('k', fn () => 1);
} catch (Exception $exception) {
    show($exception->getMessage(), MC::get('k'));
}
?>
--EXPECT--
values: 27
Serialization of 'Closure' is not allowed: "kept"
