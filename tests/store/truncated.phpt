--TEST--
Every prefix of an item, plain or compressed, is a miss, and so is every changed bit of a compressed one
--FILE--
<?php
use McProxy\Tests\Memcached;

require __DIR__ . '/../faults/faults.inc';

$client = Memcached::start()->use()->client();
$value = ['text' => str_repeat('some text, ', 20), 'object' => (object) ['list' => [1, 2.5, null]]];

foreach (['plain' => false, 'compressed' => true] as $name => $compress) {
    MC::set('key', $value, $compress);
    $item = $client->get('key');
    $misses = 0;
    for ($length = 0; $length < strlen($item->bytes); $length++) {
        $client->set('key', substr($item->bytes, 0, $length), $item->flags);
        $misses += MC::get('key') === false && MC::lastError() !== null;
    }
    echo "$name, flags $item->flags: ", strlen($item->bytes) - $misses, " prefixes passed\n";
}

// A few bits of a stream mean nothing.
mt_srand(1);
$wrong = 0;
foreach (str_split($item->bytes) as $offset => $byte) {
    $client->set('key', substr_replace($item->bytes, $byte ^ chr(1 << mt_rand(0, 7)), $offset, 1), $item->flags);
    $read = MC::get('key');
    $wrong += $read === false ? MC::lastError() === null : $read != $value;
}
echo "$wrong wrong after a changed bit\n";
?>
--EXPECT--
plain, flags 1: 0 prefixes passed
compressed, flags 3: 0 prefixes passed
0 wrong after a changed bit
