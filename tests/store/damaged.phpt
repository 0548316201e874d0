--TEST--
A damaged or foreign item is a quiet miss with a named cause, and remember() replaces it
--FILE--
<?php
use McProxy\Tests\Memcached;

require __DIR__ . '/../faults/faults.inc';

$client = Memcached::start()->use()->client();
set_error_handler(fn (int $level, string $message) => print("Handler: $message\n"));

$stamp = 's:12:"_dc_life_end";i:' . (time() + 7200) . ';s:14:"_dc_cache_time";i:7200;';
$around = fn (string $payload) => "a:3:{s:9:\"_dc_cache\";$payload$stamp}";
$withEnd = fn (string $end) => "a:3:{s:9:\"_dc_cache\";i:1;s:12:\"_dc_life_end\";{$end}s:14:\"_dc_cache_time\";i:2;}";

$items = [
    'empty' => ['', 1],
    'a raw string' => ['text', 0],
    'php-memcached\'s flags' => [$around('i:1;'), 4],
    'another array' => [serialize([1, 2]), 1],
    'cut short' => [substr($around('s:5:"hello";'), 0, -9), 1],
    'no value' => [$around(''), 1],
    'two values' => [$around('i:1;i:2;'), 1],
    'a string longer than it says' => [$around('s:2:"hello";'), 1],
    'a string of 2^64 + 5 bytes' => [$around('s:18446744073709551621:"hello"!'), 1],
    'an array that ends early' => [$around('a:1:{i:0;}      '), 1],
    'an array of 2^31 elements' => [$around('a:2147483648:{}'), 1],
    'a reference to nothing' => [$around('R:7;'), 1],
    'a reference to the envelope' => [$around('a:1:{i:0;R:1;}'), 1],
    'the same, padded' => [$around('a:1:{i:0;R:1;}') . ' ', 1],
    'a Closure' => [$around('O:7:"Closure":0:{}'), 1],
    'a damaged date' => [$around('O:8:"DateTime":1:{s:4:"date";i:1;}'), 1],
    'not zlib' => [$around('i:1;'), 3],
    'a time in milliseconds' => [$withEnd('i:1800000000000;'), 1],
    'a time of 2^64 + 9' => [$withEnd('d:18446744073709551625;'), 1],
    'a negative time' => [$withEnd('i:-1;'), 1],
    'NAN for a time' => [$withEnd('d:NAN;'), 1],
    'a word for a time' => [$withEnd('s:4:"soon";'), 1],
    'a fraction for an integer' => [$withEnd('i:1800000000.5;'), 1],
];
foreach ($items as $name => [$bytes, $flags]) {
    $client->set('key', $bytes, $flags);
    $value = MC::get('key');
    echo "$name: ", json_encode($value), ' - ', preg_replace(['/^Item "key" is damaged or foreign: /', '/ at byte [^)]+/'], '', MC::lastError()), "\n";

    if (MC::getMulti(['key', 'other']) !== [] || MC::lastError() === null || $client->get('key')->bytes !== $bytes) {
        echo "getMulti() differs, or a read changed the item\n";
    }
    if ([MC::remember('key', 60, fn () => 'built'), MC::get('key')] !== ['built', 'built']) {
        echo "It was not replaced\n";
    }
}
var_dump($log->lines());

// PHP does not collect cycles on its way out, and a leak checker would report them.
gc_collect_cycles();
?>
--EXPECT--
empty: false - it is not an envelope
a raw string: false - it is not an envelope (flags 0)
php-memcached's flags: false - it is not an envelope (flags 4)
another array: false - it is not an envelope
cut short: false - it cannot be unserialized (malformed or too deep)
no value: false - it cannot be unserialized (malformed or too deep)
two values: false - it cannot be unserialized (malformed or too deep)
a string longer than it says: false - it cannot be unserialized (malformed or too deep)
a string of 2^64 + 5 bytes: false - it cannot be unserialized (malformed or too deep)
an array that ends early: false - it cannot be unserialized (malformed or too deep)
an array of 2^31 elements: false - it cannot be unserialized (malformed or too deep)
a reference to nothing: false - it cannot be unserialized (malformed or too deep)
a reference to the envelope: false - it cannot be unserialized (malformed or too deep)
the same, padded: false - it is not an envelope
a Closure: false - it cannot be unserialized (Unserialization of 'Closure' is not allowed)
a damaged date: false - it cannot be unserialized (Invalid serialization data for DateTime object)
not zlib: false - it cannot be decompressed (not a valid zlib stream)
a time in milliseconds: false - its _dc_life_end is not a plausible time
a time of 2^64 + 9: false - its _dc_life_end is not a plausible time
a negative time: false - its _dc_life_end is not a plausible time
NAN for a time: false - its _dc_life_end is not a plausible time
a word for a time: false - its _dc_life_end is not a plausible time
a fraction for an integer: false - it cannot be unserialized (malformed or too deep)
array(0) {
}
